"""The reference values from Flynn et al."""

ONSETS = {"rho_s": 1.715, "rho_c": 1.78}
KAPPA_RANGE = (0.1, 0.9)
