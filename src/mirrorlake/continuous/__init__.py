"""The continuous-time reservoir of Flynn et al., Eq. (1)."""
