"""Forecasts of measured series, with settings chosen from the data and a test on held-out rows."""
