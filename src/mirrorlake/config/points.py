"""The settings of a continuous experiment at one sweep point and draw, with its formulas evaluated."""

from pathlib import PurePath

from mirrorlake import defaults, limits
from mirrorlake.config import specs
from mirrorlake.config.continuous import Continuous
from mirrorlake.config.errors import ConfigError
from mirrorlake.config.formula import evaluate_formula
from mirrorlake.config.signal import MISSING_VALUE_OPTIONS, READER_OPTIONS, Signal


def resolve_point(
    name: str, experiment: Continuous, swept: specs.Coordinates, draw_index: int, file_size: int = 0
) -> specs.Point:
    """Raise a ConfigError for what no single key shows. `file_size` is that of the user's matrices, if it is known."""
    x = {**vars(experiment), **experiment.parameters, **swept}
    seed = x["seed"] + draw_index
    signal_seed = seed if x["signal_seed"] is None else x["signal_seed"] + draw_index
    variable_count = next((signal.variable_count for signal in experiment.signals if not signal.file), None)
    is_blended = experiment.is_specified("alpha") and len(experiment.signals) == 2
    has_noise = not experiment.reads_files if x["input_noise"] is None else x["input_noise"] > 0
    input_shift = 0.0 if x["input_shift"] is None and x["sigma"] is not None else x["input_shift"]

    suffixes = tuple((key, PurePath(path).suffix.lower()) for key, path in experiment.matrix_files.items())
    size = None if suffixes and not experiment.is_specified("size") else x["size"]
    rho = None if experiment.adjacency and not experiment.is_specified("rho") else x["rho"]

    parameters = {key: x[key] for key in experiment.parameters}
    signals, weights, t_trains = [], [], []
    for i, signal in enumerate(experiment.signals):
        reader = _SignalReader(signal, parameters, f"{name}.signals.{i}", experiment.reads_files)
        signals.append(reader.build_spec(signal_seed if signal.seed is None else signal.seed, variable_count))
        t_trains.append(x["t_train"] if signal.t_train is None else reader.read_number("t_train"))
        blend = (x["alpha"], 1 - x["alpha"])[i] if is_blended else 1
        weights.append(reader.read_number("weight") * blend * (t_trains[-1] != 0))
    if x["t_listen"] is None:
        step_count = round(min(min(filter(None, t_trains), default=0) / x["dt"], 1e300))
        x["t_listen"] = x["dt"] * (step_count // defaults.FITTED_STEPS_PER_LISTENING_STEP)
    point = specs.Point(
        coordinates=dict(swept),
        signals=tuple(signals),
        noise=specs.InputNoise(x["input_noise"], signal_seed, x["noise_streams"]) if has_noise else None,
        network=specs.NetworkSpec(size, x["density"], seed, variable_count, suffixes),
        reservoir=specs.ReservoirSpec(
            rho, x["sigma"], x["gamma"], input_shift, x["precision"], x["input_interpolation"]
        ),
        weight=tuple(weights),
        t_train=tuple(t_trains),
        **{key: x[key] for key in ("beta", "dt", "t_listen", "t_predict", "lyapunov")},
    )
    try:
        _check_point(point, experiment.reads_files, size or file_size)
        if experiment.valid_time:
            experiment.valid_time.check_times(point.t_listen, max(point.t_train), point.dt)
    except ValueError as error:
        raise ConfigError(f"experiments.{name}: {error}") from None
    return point


class _SignalReader:
    def __init__(
        self, signal: Signal, parameters: dict[str, float], config_key: str, is_forecast: bool
    ) -> None:
        self._is_forecast = is_forecast
        self._signal, self._parameters, self._config_key = signal, parameters, config_key

    def read_vector(
        self, key: str, length: int | None = None, minimum: float = -limits.MAX_MAGNITUDE
    ) -> tuple[float, ...]:
        formulas = getattr(self._signal, key)
        try:
            items = formulas if isinstance(formulas, list) else [formulas]
            values = [evaluate_formula(item, self._parameters) for item in items]
            if not minimum <= min(values) <= max(values) <= limits.MAX_MAGNITUDE:
                raise ValueError(
                    f"must be from {minimum:g} to {limits.MAX_MAGNITUDE:g}, got {formulas} = {values}"
                )
            if length and len(values) not in (1, length):
                raise ValueError(f"must have 1 or {length} values, got {len(values)}")
            if key == "scale" and self._is_forecast and 0 in values:
                raise ValueError("must not be 0, as the forecast is divided by it")
        except ValueError as error:
            raise ConfigError(f"experiments.{self._config_key}.{key}: {error}") from None
        return tuple(values[:1] if key != "start" and len(set(values)) == 1 else values)

    def read_number(self, key: str, minimum: float = 0) -> float:
        return self.read_vector(key, minimum=minimum)[0]

    def build_spec(self, seed: int, variable_count: int | None) -> specs.SignalSpec:
        signal = self._signal
        source: specs.Circle | specs.Flow | specs.SeriesFile
        if signal.file:
            options = {key: getattr(signal, key) for key in READER_OPTIONS}
            # The options seed the noise of stored results, so these appear only if they are set.
            options |= {key: x for key in MISSING_VALUE_OPTIONS if (x := getattr(signal, key)) is not None}
            source = specs.SeriesFile(PurePath(signal.file).suffix.lower(), options)
        elif signal.system == "circle":
            radius, omega = self.read_number("radius"), self.read_number("omega", -limits.MAX_MAGNITUDE)
            source = specs.Circle(radius, omega)
        else:
            start = self.read_vector("start") if signal.start else None
            start_seed = None if start else seed
            source = specs.Flow(signal.system, signal.field, start, start_seed, signal.transient, signal.step)
        scale, shift = (self.read_vector(key, variable_count) for key in ("scale", "shift"))
        return specs.SignalSpec(source, scale, shift, self.read_number("noise"), signal.mirror, seed)


def _check_point(point: specs.Point, reads_files: bool, size: int) -> None:
    """`size` is 0 if it is not known yet."""
    dt = point.dt
    if size > limits.MAX_TRAINED_NEURONS:
        raise ValueError(f"the matrices have {size:,} rows; the limit is {limits.MAX_TRAINED_NEURONS:,}")
    limits.check_connections(size, point.network.density)
    if point.lyapunov > size > 0:
        raise ValueError(f"lyapunov must be at most the size, {size}, got {point.lyapunov}")
    if not any(point.weight):
        raise ValueError("every signal has weight 0 or t_train 0, so nothing is fitted")
    if point.lyapunov and point.t_predict == 0:
        raise ValueError("lyapunov needs t_predict above 0")
    if reads_files:  # The times are derived from the files.
        return
    limits.count_substeps(point.reservoir.gamma or 0, point.reservoir.rho or 0, dt)
    if (sample_count := (point.t_listen + max(point.t_train) + point.t_predict) / dt) > limits.MAX_SAMPLES:
        raise ValueError(
            f"t_listen, t_train and t_predict come to {sample_count:.3g} samples of dt; "
            f"the limit is {limits.MAX_SAMPLES:,}"
        )
    limits.check_fitted_rows(point.row_count, point.t_listen)
    row_counts = [round(t / dt) + 1 for t in point.t_train]
    limits.check_beta(point.beta, point.reservoir.precision, size, row_counts, point.weight)
    if 0 < point.t_predict < 10 * dt:
        raise ValueError(f"t_predict must be 0 or at least ten steps of dt = {dt:g}, got {point.t_predict:g}")
