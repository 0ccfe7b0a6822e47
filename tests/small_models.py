"""Closed loops of a few neurons, whose attractors are known."""

import numpy as np
from scipy.linalg import block_diag

import mirrorlake as ml


def build_rotation(gain, frequency):
    """Two neurons. Their origin has the exponent gain − 1, and above gain 1 a stable cycle surrounds it."""
    return [[gain, -frequency], [frequency, gain]]


def build_model(*blocks, offset=0.0, dt=0.05):
    """ṙ = −r + tanh(M r + offset), with M of `blocks` on its diagonal, and û = r. The readout feeds I back."""
    M = block_diag(*blocks).astype(float)
    identity = np.eye(size := len(M))
    reservoir = ml.Reservoir.from_matrices(M - identity, identity, sigma=1, gamma=1, input_shift=offset)
    return ml.Model(reservoir, dt, identity, 0 * identity, np.zeros(size), np.full((1, size), 0.5))
