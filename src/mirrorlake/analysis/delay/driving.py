"""A drawn line with the inputs of its problem."""

import numpy as np

from mirrorlake import limits
from mirrorlake.analysis.delay.tasks import TRAIN, Problem
from mirrorlake.checks import Array
from mirrorlake.config import specs
from mirrorlake.delay.drawing import draw_line
from mirrorlake.delay.feedback import Feedback
from mirrorlake.threads import limit_blas_threads


class DrivenLine:
    """The line has one mask for each variable of u(t), then of u(t − input_lag), then of the output feedback."""

    def __init__(self, problem: Problem, spec: specs.LineSpec) -> None:
        settings = dict(vars(spec))
        self._lag, gain = settings.pop("input_lag", 0), settings.pop("output_feedback", 0)
        self._u, self._target = np.atleast_3d(problem.u), problem.target  # u is (series, time, variable).
        series_count, sample_count, variable_count = self._u.shape
        if self._lag >= sample_count:
            raise ValueError(f"input_lag must be less than the {sample_count} samples, got {self._lag}")
        variable_count *= 2 if self._lag else 1
        self._feedback, rows = None, np.flatnonzero(problem.part == TRAIN)
        self._train_end = rows[-1] + 1
        if gain:
            self._feedback = Feedback(gain / self._target[rows].std(axis=0), self._target[rows].mean(axis=0))
            variable_count += self._target.shape[1]
        self.line = draw_line(**settings, variable_count=variable_count)
        limits.check_line_steps(series_count, sample_count, self.line.nodes, self.line.hold)

    def compute_sequences(self) -> Array:
        """With output feedback they end with the training, as later states depend on the weights."""
        u, end = self._append_lagged(self._u), self._train_end
        if self._feedback:
            u = self._feedback.append_targets(u[0, :end], self._target[:end])[None]
        return self.line.compute_sequences(u)

    def predict_held_out(self, w: Array, c: Array) -> Array:
        """The output for the rows of a regression after its training. It reads none of their targets."""
        return self._compute_output(w, c, self._u[0], self._train_end)

    def predict_output(self, w: Array, c: Array, u: Array) -> Array:
        """The output for inputs `u` that follow the last row of a regression."""
        return self._compute_output(w, c, np.vstack([self._u[0], u]), len(self._target))

    @limit_blas_threads()
    def _compute_output(self, w: Array, c: Array, u: Array, first_row: int) -> Array:
        u = self._append_lagged(u[None])[0]
        if self._feedback:
            return self._feedback.run_loop(self.line, w, c, u, self._target[:first_row])
        return self.line.listen(u)[first_row:] @ w + c

    def _append_lagged(self, u: Array) -> Array:
        """The input is 0 before its start."""
        if not self._lag:
            return u
        return np.concatenate([u, np.pad(u[:, : -self._lag], [(0, 0), (self._lag, 0), (0, 0)])], axis=2)
