"""Output feedback, an extension of the paper's line: its last output is a further input.

    x(t) = the line's state after the input (u(t), g ∘ (y(t − 1) − μ)),    y(t) = x(t)·w + c.

In training, the target takes the place of y(t − 1). That is teacher forcing, and leaves the fit linear.
"""

from typing import NamedTuple

import numpy as np

from mirrorlake.checks import Array
from mirrorlake.delay.line import DelayLine


class Feedback(NamedTuple):
    """g and μ, with one value for each output."""

    gain: Array
    mean: Array

    def append_outputs(self, u: Array, previous_y: Array) -> Array:
        return np.hstack([u, self.gain * (previous_y - self.mean)])

    def append_targets(self, u: Array, target: Array) -> Array:
        """The line's input under teacher forcing, with y(0) = μ."""
        return self.append_outputs(u, np.vstack([self.mean, target[:-1]]))

    def run_loop(self, line: DelayLine, w: Array, c: Array, u: Array, target: Array) -> Array:
        """The outputs for the rows of u after those of `target`, each from the line's own previous output."""
        x, y = line.listen(self.append_targets(u[: len(target)], target))[-1], target[-1]
        outputs = np.empty((len(u) - len(target), len(c)))
        for t, sample in enumerate(u[len(target) :]):
            x = line.listen(self.append_outputs(sample, y)[None], start=x)[0]
            outputs[t] = y = x @ w + c
        return outputs
