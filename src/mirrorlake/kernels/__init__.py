"""Compiled inner loops; the only package with SIMD code."""
