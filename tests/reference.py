"""The paper's equations in plain NumPy, as a reference for the compiled code."""

import numpy as np


def step_rk4(f, r, h):
    """One step of ṙ = f(s, r), where s is the fraction of the step."""
    k1 = f(0, r)
    k2 = f(0.5, r + h / 2 * k1)
    k3 = f(0.5, r + h / 2 * k2)
    k4 = f(1, r + h * k3)
    return r + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)


def make_field(res):
    M = res.adjacency
    return lambda r, u: (
        res.gamma * (-r + np.tanh(M @ r + res.sigma * res.input_weights @ (u + res.input_shift)))
    )


def listen(res, u, dt):
    f, states = make_field(res), [np.zeros(res.size)]
    for n in range(len(u) - 1):
        rows = np.arange(max(n - 2, 0), min(max(n - 2, 0) + 4, len(u)))
        cubic = np.polyfit(rows - n, u[rows], len(rows) - 1)
        states.append(step_rk4(lambda s, r, cubic=cubic: f(r, np.polyval(cubic, s)), states[-1], dt))
    return np.array(states)


def solve_ridge(states, targets, beta, weights, square=True, bias=False):
    def compute_features(r):
        return np.hstack([r] + [r**2] * square + [np.ones((len(r), 1))] * bias)

    X = np.vstack([w * compute_features(r) for w, r in zip(weights, states, strict=True)])
    Y = np.vstack([w * y for w, y in zip(weights, targets, strict=True)])
    n = X.shape[1]
    return np.linalg.lstsq(np.vstack([X, beta**0.5 * np.eye(n)]), np.vstack([Y, np.zeros((n, Y.shape[1]))]))[
        0
    ].T


def apply_readout(model, r):
    return model.w_linear @ r + model.w_square @ r**2 + model.bias


def make_closed_loop(model):
    f = make_field(model.reservoir)
    return lambda _, r: f(r, apply_readout(model, r))
