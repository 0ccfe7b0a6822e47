"""How the rows of a series are split into listening, training and a held-out part."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mirrorlake.checks import check_integer

MIN_ROWS = 30
HELD_OUT_FRACTION = 0.2
# Of a long series, only the latest rows are used.
MAX_TRAIN_ROWS, MAX_TEST_ROWS = 20_000, 5_000
MAX_OUTPUTS = 10_000  # Horizon × columns.
RowIndices = NDArray[np.intp]


class Split(NamedTuple):
    """Row indices: [train_start, test_start) is the training part, and [test_start, test_end) the test part."""

    train_start: int
    test_start: int
    test_end: int
    horizon: int

    @classmethod
    def from_shape(
        cls,
        row_count: int,
        column_count: int,
        horizon: int | None = None,
        held_out: int | None = None,
        listen: int | None = None,
        train_rows: int | None = None,
    ) -> "Split":
        """The optional arguments are row counts, whose defaults follow from the shape of the series."""
        if row_count < MIN_ROWS:
            raise ValueError(f"the series is too short: it needs at least {MIN_ROWS} rows, got {row_count}")
        if held_out is None:
            held_out = min(round(HELD_OUT_FRACTION * row_count), MAX_TEST_ROWS)
        test_start = row_count - check_integer("held_out", held_out, minimum=1, maximum=row_count - 1)
        listen = min(test_start // 8, 200) if listen is None else listen
        test_start = test_start if train_rows is None else listen + train_rows
        train_count, test_count = test_start - listen, row_count - test_start
        if train_count < 12 or test_count < 1:
            raise ValueError(
                f"{row_count} rows, with {listen} for listening and {max(0, train_count)} for training, leave "
                + ("no held-out row" if test_count < 1 else "fewer than 12 training rows")
            )
        if horizon is None:
            horizon = max(1, min(test_count // 3, train_count // 10, 100, 1000 // column_count))
        max_horizon = min(test_count, train_count // 4, MAX_OUTPUTS // column_count)
        if (horizon := check_integer("horizon", horizon, minimum=1)) > max_horizon:
            raise ValueError(
                f"the horizon must be at most {max_horizon} steps for {row_count} rows of {column_count} "
                f"column(s), of which {test_count} are held out, got {horizon}"
            )
        test_end = min(row_count, test_start + max(MAX_TEST_ROWS, held_out, 2 * horizon))
        split = cls(listen, test_start, test_end, horizon)
        return split.limit_training() if train_rows is None else split

    def limit_training(self, max_rows: int = MAX_TRAIN_ROWS) -> "Split":
        """A split that trains on only the latest `max_rows` rows, or 4 horizons if that is more."""
        earliest = self.test_start - max(max_rows, 4 * self.horizon)
        return self._replace(train_start=max(self.train_start, earliest))

    def split_validation(self) -> "Split":
        """The training part, split again."""
        test_rows = max((self.test_start - self.train_start) // 4, self.horizon)
        return self._replace(test_start=self.test_start - test_rows, test_end=self.test_start)

    def select_origins(self, max_count: int, is_measured: NDArray[np.bool_]) -> RowIndices:
        """Measured rows to forecast from, such that all of the horizon lies in the tested part."""
        rows = np.arange(self.test_start - 1, self.test_end - self.horizon)
        if len(rows := rows[is_measured[rows]]) <= max_count:
            return rows
        # At random, as even spacing could alias with a period of the series.
        return np.sort(np.random.default_rng(0).choice(rows, max_count, replace=False))
