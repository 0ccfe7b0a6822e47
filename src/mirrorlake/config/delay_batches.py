"""Which lines of a delay-line experiment share a file.

A batch is a block of draws, and of values of each swept setting that its stage depends on. So appending draws or
values changes no file of a full batch.
"""

import itertools
from dataclasses import fields
from pathlib import PurePath

from mirrorlake.config import specs
from mirrorlake.config.delay import Line, Regression
from mirrorlake.config.signal import FILE_OPTIONS, Signal

_BLOCK_DRAWS, _BLOCK_VALUES = 10, 4
_BLOCK_SETTINGS = 2  # A batch has one value of each further setting, which bounds its size.
_REGRESSION_STAGES: dict[str, type] = {"listening": specs.RegressionLineSpec, "readout": specs.WeightsSpec}
# Kind of experiment → its stages, with the type of their entries' settings.
_STAGES: dict[str, dict[str, type]] = {
    "delay": {"signals": specs.ClassesSpec, "listening": specs.LineSpec, "readout": specs.WeightsSpec},
    "delay_narma": {"signals": specs.NarmaSpec, **_REGRESSION_STAGES},
    "delay_regression": {"signals": specs.RegressionSpec, **_REGRESSION_STAGES},
    "delay_capacity": {"capacity": specs.CapacitySpec},
}


def _describe_source(signal: Signal) -> specs.SeriesFile:
    options = {key: getattr(signal, key) for key in FILE_OPTIONS}
    return specs.SeriesFile(PurePath(str(signal.file)).suffix.lower(), options)


class DelayBatches:
    """`entries` and `inputs` are by stage and batch. `locations` holds each line's (batch, entry index) by stage."""

    def __init__(self, experiment: Line) -> None:
        self.entries: dict[str, dict[str, list[specs.DelayEntry]]] = {}
        self.inputs: dict[str, dict[str, dict[str, str]]] = {}
        self.lines = list(itertools.product(range(experiment.draws), experiment.iterate_grid()))
        self.locations: list[dict[str, tuple[str, int]]] = [{} for _ in self.lines]
        self.seeds = [experiment.seed + i for i in range(experiment.draws)]
        self.experiment, keys = experiment, set[str]()
        for stage, spec_type in _STAGES[vars(experiment)["kind"]].items():
            keys |= {field.name for field in fields(spec_type)}
            self._assign_files(stage, spec_type, keys)

    def list_addresses(self, stage: str) -> list[specs.Address]:
        """For each line, the index of its file among those of `stage`, and of its entry in that file."""
        indices = {batch: i for i, batch in enumerate(self.entries[stage])}
        return [(indices[location[stage][0]], location[stage][1]) for location in self.locations]

    def _assign_files(self, stage: str, spec_type: type, keys: set[str]) -> None:
        """Lines that agree in `keys`, the settings up to this stage, share one entry."""
        experiment, shared = self.experiment, self.experiment.model_dump(warnings=False)
        if shared.get("sinusoids"):
            shared["sinusoids"] = specs.SinusoidsSpec(**shared["sinusoids"])
        if isinstance(experiment, Regression):
            shared["sources"] = list(map(_describe_source, (experiment.input, experiment.target)))
        blocks = {
            key: {x: i // (_BLOCK_VALUES if position < _BLOCK_SETTINGS else 1) for i, x in enumerate(values)}
            for position, (key, values) in enumerate(experiment.sweep.items())
        }
        self.entries[stage], self.inputs[stage], indices = {}, {}, dict[str, int]()
        for (draw_index, swept), location in zip(self.lines, self.locations, strict=True):
            coordinates = {key: value for key, value in swept.items() if key in keys}
            tile = [blocks[key][value] for key, value in coordinates.items()]
            if "seed" in keys:
                coordinates = {"draw": experiment.seed + draw_index, **coordinates}
                tile.insert(0, draw_index // _BLOCK_DRAWS)
            entries = self.entries[stage].setdefault(batch := "-".join(map(str, tile or [0])), [])
            self.inputs[stage][batch] = {earlier: name for earlier, (name, _) in location.items()}
            if indices.setdefault(repr(coordinates), len(entries)) == len(entries):
                settings = shared | swept
                settings["seed"] += draw_index
                spec = spec_type(**{field.name: settings.get(field.name) for field in fields(spec_type)})
                earlier_entries = {earlier: i for earlier, (_, i) in location.items()}
                entries.append(specs.DelayEntry(coordinates, spec, earlier_entries))
            location[stage] = batch, indices[repr(coordinates)]
