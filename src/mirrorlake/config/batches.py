"""Which sweep points of a continuous experiment share a file. It follows from the config alone.

Work that several points share is stored by the first batch that needs it, and a batch never stores what only a later
one needs. So appending values or draws changes no file of a full batch. The exception is a swept training time, whose
values all come from one run of the reservoir.
"""

import itertools
import re
from collections.abc import Collection, Iterable

from mirrorlake.config import specs
from mirrorlake.config.continuous import Continuous
from mirrorlake.config.points import resolve_point

BATCH_WIDTHS = {"double": 8, "single": 16}  # The lanes of the widest vector register.
NETWORK_KEYS = ("size", "density", "seed")
# Points that differ in these cannot share vector lanes, or a file's dimensions.
_INCOMPATIBLE_KEYS = (*NETWORK_KEYS, "dt", "t_predict", "lyapunov", *Continuous.SWEPT_CHOICES)
# Points that differ only in these share their listening, and would leave its lanes empty.
_READOUT_KEYS = ("alpha", "beta")
# Left out, these depend on the training part of every signal.
_SCALED_KEYS = ("sigma", "gamma", "input_noise", "t_listen")
_SIGNAL_FORMULAS = ("scale", "shift", "noise", "radius", "omega", "start")


def split_sweep(sweep: specs.Sweep, draw_index: int, width: int) -> dict[str, list[int]]:
    """Return each batch's indices in the grid: up to `width` values of one setting, at one value of each other."""
    candidates = (key for key in sweep if key not in _INCOMPATIBLE_KEYS)
    batched_key = min(candidates, key=lambda key: key in _READOUT_KEYS, default=None)
    batches: dict[str, list[int]] = {}
    for point_index, indices in enumerate(itertools.product(*map(range, map(len, sweep.values())))):
        tile = [i // width if key == batched_key else i for key, i in zip(sweep, indices, strict=True)]
        batches.setdefault("-".join(map(str, [f"draw{draw_index}", *(tile or [0])])), []).append(point_index)
    return batches


def select_coordinates(point: specs.Point, keys: Collection[str]) -> specs.Coordinates:
    return {key: value for key, value in point.coordinates.items() if key in keys}


def list_signal_names(experiment: Continuous) -> tuple[str, ...]:
    """Return one distinct label for each signal."""
    labels = [signal.label for signal in experiment.signals]
    return tuple(label + f" ({i + 1})" * (label in labels[:i]) for i, label in enumerate(labels))


class DrawBatches:
    """One draw. For each batch, the `*_batch` mappings name the batch whose file holds its network or its signals."""

    def __init__(self, name: str, experiment: Continuous, draw_index: int) -> None:
        self.experiment, self.seed = experiment, experiment.seed + draw_index
        self.signal_names = list_signal_names(experiment)
        self.matrix_size = experiment.estimate_matrix_size()
        self.file_size = self.matrix_size.row_count if self.matrix_size else 0
        self.points = [
            resolve_point(name, experiment, x, draw_index, self.file_size) for x in experiment.iterate_grid()
        ]
        self.indices = split_sweep(experiment.sweep, draw_index, BATCH_WIDTHS[experiment.precision])
        self.reservoir_batch: dict[str, str] = {}
        self.signals_batch: dict[str, str] = {}
        self.entries: dict[str, list[specs.ListeningEntry]] = {}
        self.locations: dict[int, list[tuple[str, int]]] = {}  # Of each point's entries: (batch, index).
        self.listened: dict[
            str, list[int]
        ] = {}  # The points whose sums a batch stores, unless an earlier one does.
        if not experiment.reads_files:
            self._assign_files()

    @property
    def has_spectrum(self) -> bool:
        """Whether the systems' own Lyapunov exponents are computed, for a model's spectrum or its valid times."""
        point = self.points[0]
        is_needed = point.lyapunov > 1 or self.experiment.valid_time is not None
        return is_needed and any(isinstance(x.source, specs.Flow) for x in point.signals)

    def get_points(self, batch: str) -> list[specs.Point]:
        return [self.points[i] for i in self.indices[batch]]

    def get_features(self, batch: str) -> str:
        return self.get_points(batch)[0].coordinates.get("features", self.experiment.features)

    def group_training_signals(self, batch: str) -> tuple[specs.SignalsSettings, list[int]]:
        indices = self.listened.get(batch, self.indices[batch])
        return self.group_signals((self.points[i] for i in indices), is_training=True)

    def group_signals(
        self, points: Iterable[specs.Point], is_training: bool
    ) -> tuple[specs.SignalsSettings, list[int]]:
        """Return the settings of a file with the distinct signals of `points`, and each point's row in that file."""
        keys = {"dt", "seed", *self._find_parameters(self.experiment.signals, _SIGNAL_FORMULAS)}
        keys |= {"input_noise"} if is_training else set()
        if needs_scale := is_training and not self.experiment.is_specified("input_noise"):
            keys |= {"t_listen", "t_train", *self._find_parameters(self.experiment.signals, ["t_train"])}
        groups: dict[str, tuple[int, list[specs.Point]]] = {}
        rows = []
        for point in points:
            row, members = groups.setdefault(repr(select_coordinates(point, keys)), (len(groups), []))
            members.append(point)
            rows.append(row)
        distinct = [
            specs.SignalsPoint(
                coordinates=select_coordinates(members[0], keys),
                signals=members[0].signals,
                noise=members[0].noise if is_training else None,
                dt=members[0].dt,
                t_listen=max(point.t_listen for point in members),
                t_train=max(max(point.t_train) for point in members),
                t_predict=0.0 if is_training else max(map(self._get_future_time, members)),
                scale_t_train=members[0].t_train * needs_scale,
            )
            for _, members in groups.values()
        ]
        return specs.SignalsSettings(self.seed, self.signal_names, distinct), rows

    def _get_future_time(self, point: specs.Point) -> float:
        """Return how long the signals must continue after the training."""
        test = self.experiment.valid_time
        return max(point.t_predict, test.compute_test_time(point.t_listen, point.dt) if test else 0.0)

    def _assign_files(self) -> None:
        owners: dict[object, str] = {}
        locations: dict[str, tuple[str, int]] = {}
        keys = [self._find_listening_keys(i) for i in range(len(self.signal_names))]
        needs_scale = not all(map(self.experiment.is_specified, ("sigma", "gamma")))
        run_keys = self.experiment.sweep.keys() - (duration_keys := self._find_duration_keys())
        for batch, indices in self.indices.items():
            self.reservoir_batch[batch] = owners.setdefault(self.points[indices[0]].network, batch)
            for index in indices:
                run = repr(select_coordinates(self.points[index], run_keys))
                self.listened.setdefault(
                    owners.setdefault(run, batch) if duration_keys else batch, []
                ).append(index)
        for batch, indices in self.listened.items():
            signals, rows = self.group_training_signals(batch)
            if not self.experiment.keep_sums:
                locations.clear()
            for index, row in zip(indices, rows, strict=True):
                point, self.locations[index] = self.points[index], []
                for i, t_train in enumerate(point.t_train):
                    coordinates = select_coordinates(point, keys[i])
                    if (identity := repr([i, coordinates])) not in locations:
                        entries = self.entries.setdefault(batch, [])
                        locations[identity] = batch, len(entries)
                        fields = coordinates, row, i, point.reservoir, point.t_listen, t_train
                        entries.append(specs.ListeningEntry(*fields, point.t_train * needs_scale))
                    self.locations[index].append(locations[identity])
            if batch in self.entries:
                self.signals_batch[batch] = owners.setdefault(repr(signals), batch)

    def _find_duration_keys(self) -> set[str]:
        """Return the swept keys that only say where a run of the reservoir ends."""
        experiment, signals = self.experiment, self.experiment.signals
        if not (experiment.keep_sums and all(map(experiment.is_specified, _SCALED_KEYS))):
            return set()
        keys = self._find_parameters(signals, ["t_train"]) - self._find_parameters(signals, _SIGNAL_FORMULAS)
        return experiment.sweep.keys() & {"t_train", *keys}

    def _find_listening_keys(self, index: int) -> set[str]:
        """Return the swept keys on which a signal's sums depend. Its input noise depends on the signals before it,
        and a setting that is left out on all signals.
        """
        experiment = self.experiment
        keys = (
            experiment.sweep.keys() - experiment.parameters.keys() - {*_READOUT_KEYS, "t_predict", "lyapunov"}
        )
        if not all(map(experiment.is_specified, _SCALED_KEYS)):
            return keys | self._find_parameters(experiment.signals, [*_SIGNAL_FORMULAS, "t_train"])
        has_noise = experiment.input_noise or "input_noise" in experiment.sweep
        keys |= self._find_parameters(
            experiment.signals[0 if has_noise else index : index + 1], _SIGNAL_FORMULAS
        )
        return keys | self._find_parameters([experiment.signals[index]], ["t_train"])

    def _find_parameters(self, signals: Iterable[object], keys: Iterable[str]) -> set[str]:
        formulas = [value for signal in signals for key in keys if (value := getattr(signal, key))]
        items = itertools.chain(*(value if isinstance(value, list) else [value] for value in formulas))
        texts = [item for item in items if isinstance(item, str)]
        return self.experiment.parameters.keys() & re.findall(r"\w+", " ".join(texts))
