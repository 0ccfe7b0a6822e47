"""Figures of basins, bifurcations and Floquet multipliers."""
