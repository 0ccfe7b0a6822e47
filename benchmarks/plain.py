"""The baseline, "plain SciPy": what a researcher would write.

A CSR matrix, np.tanh, a Python loop over Runge–Kutta steps, XXᵀ by BLAS, and one tangent vector.
It solves the same discrete problem as mirrorlake, and imports nothing from it.
It integrates in the precision of its arguments. XXᵀ is always float64: in float32 it is not positive definite.
"""

import numpy as np
import scipy.linalg


def step_rk4(f, r, dt, u0=None, u_half=None, u1=None):
    k1 = f(r, u0)
    k2 = f(r + dt / 2 * k1, u_half)
    k3 = f(r + dt / 2 * k2, u_half)
    k4 = f(r + dt * k3, u1)
    return r + dt / 6 * (k1 + 2 * (k2 + k3) + k4)


def listen(M, W_in, gamma, u, dt):
    """The states of Eq. (1). W_in includes σ."""

    def f(r, u):
        return gamma * (np.tanh(M @ r + W_in @ u) - r)

    half = np.empty_like(u[1:])
    half[:2] = np.array([[5, 15, -5, 1], [-1, 9, 9, -1]]) @ u[:4] / 16
    half[2:] = (u[:-3] - 5 * u[1:-2] + 15 * u[2:-1] + 5 * u[3:]) / 16
    states = np.zeros((len(u), M.shape[0]), u.dtype)
    for n in range(len(u) - 1):
        states[n + 1] = step_rk4(f, states[n], dt, u[n], half[n], u[n + 1])
    return states


def fit_readout(states, targets, weights, beta, square=True):
    """Eq. (5), on the signals blended as in Eq. (13)."""
    XXt = YXt = 0
    for r, y, weight in zip(states, targets, weights, strict=True):
        r = np.asarray(r, np.float64)
        X = np.hstack([r, r * r]) if square else r
        XXt, YXt = XXt + weight**2 * (X.T @ X), YXt + weight**2 * (y.T @ X)
    return scipy.linalg.solve(XXt + beta * np.eye(len(XXt)), YXt.T, assume_a="pos").T.copy()


def predict(M, W_in, gamma, W1, W2, r, samples, dt):
    """Eq. (8). W2 is None for a linear readout."""

    def apply_readout(r):
        return W1 @ r if W2 is None else W1 @ r + W2 @ (r * r)

    def f(r, _):
        return gamma * (np.tanh(M @ r + W_in @ apply_readout(r)) - r)

    u_hat = np.empty((samples, len(W1)))
    for n in range(samples):
        r = step_rk4(f, r, dt)
        u_hat[n] = apply_readout(r)
    return u_hat


def predict_with_exponent(M, W_in, gamma, W1, W2, r, samples, dt):
    """Eq. (8) and its tangent equation, in one run."""
    N = len(r)

    def f(x, _):
        r, v = x[:N], x[N:]
        a = np.tanh(M @ r + W_in @ (W1 @ r + W2 @ (r * r)))
        b = M @ v + W_in @ (W1 @ v + W2 @ (2 * r * v))
        return gamma * (np.concatenate([a, (1 - a * a) * b]) - x)

    x = np.concatenate([r, np.random.default_rng(0).standard_normal(N).astype(r.dtype)])
    u_hat, growth = np.empty((samples, len(W1))), []
    for n in range(samples):
        x = step_rk4(f, x, dt)
        u_hat[n] = W1 @ x[:N] + W2 @ x[:N] ** 2
        if n % 25 == 24:
            growth.append(np.linalg.norm(x[N:]))
            x[N:] /= growth[-1]
    return u_hat, np.log(growth[len(growth) // 4 :]).mean() / (25 * dt)
