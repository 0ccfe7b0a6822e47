"""Figures: one module for each kind, in a shared style."""
