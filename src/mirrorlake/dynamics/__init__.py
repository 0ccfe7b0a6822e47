"""The trained reservoir as a dynamical system: attractors and basins, periodic orbits, continuation."""
