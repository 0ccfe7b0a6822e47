"""The defaults of the continuous reservoir, for the API, the config and forecasts. Imports no numerical library."""

from typing import Final

SIZE = 1000
DENSITY = 0.04
RHO = 0.9
BETA = 1e-2
FEATURES: Final = "square"
PRECISION: Final = "double"
INPUT_INTERPOLATION: Final = "cubic"
SEED = 0
DT = 0.01
VALID_TIME_STARTS = 100

# σ, γ and the input noise, in the units of the signals' own scale: see signals/scale.py.
RELATIVE_SIGMA = 1.5
RELATIVE_GAMMA = 1.4
RELATIVE_NOISE = 0.01
FITTED_STEPS_PER_LISTENING_STEP = 10  # Of the shortest signal; sets t_listen.

CAPACITY_SAMPLES = 20_000  # To fit a delay line's memory capacity, and again to measure it.

# The analyses in dynamics/.
MULTIPLIER_COUNT = 4
ORBIT_SEARCH_SAMPLES = 10_000
