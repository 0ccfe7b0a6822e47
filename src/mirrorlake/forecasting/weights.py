"""The weight w of the reservoir in the forecast of each column, and the number of steps k for which it applies.

With validation errors e, the gain is G(w, k) = Σ_{h ≤ k} [log(e_h(0) / e_h(w)) − w (1.5 √(H / n) + 40 / n)] for n
validation rows and a horizon H. The last term is a penalty, as the best of hundreds of reservoirs is partly best
by chance. If G(w, H) > 0 for some w, then k = H; otherwise both w and k maximise G.
"""

import numpy as np

from mirrorlake.checks import Array

WEIGHTS = np.array([0, 0.5, 1])


def choose_weights(squares: Array, row_count: int) -> tuple[Array, Array, Array]:
    """From mean square errors as (window, weight, step, column): each column's w and k; and the penalised errors
    of the best w for the whole horizon, as (window, step, column).
    """
    H = squares.shape[2]
    squares = squares * np.exp(2 * WEIGHTS * (1.5 * np.sqrt(H / row_count) + 40 / row_count))[:, None, None]
    gains = np.log(squares[:, :1] / squares).mean(axis=0).cumsum(axis=1)
    overall = gains[:, -1].argmax(axis=0)
    best = np.where(overall, overall, gains.max(axis=1).argmax(axis=0))
    step_counts = np.where(overall, H, np.choose(best, gains).argmax(axis=0) + (best > 0))
    return WEIGHTS[best], step_counts, np.choose(overall, squares.swapaxes(0, 1))
