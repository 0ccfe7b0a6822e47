"""Generated input signals: dynamical systems, the circle, NARMA and sinusoids."""
