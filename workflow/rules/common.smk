# Input, params and resource functions. Names that begin with _ stay apart from those of an including Snakefile.

import argparse
import dataclasses
import hashlib
import math
import re
from functools import cache

from mirrorlake.config import dynamics_jobs as _dynamics_jobs
from mirrorlake.config import specs as _specs
from mirrorlake.config import targets as _targets
from mirrorlake.config.batches import NETWORK_KEYS, DrawBatches, list_signal_names, select_coordinates
from mirrorlake.config.delay_batches import DelayBatches
from mirrorlake.pipeline import costs as _costs
from mirrorlake.pipeline.dynamics_costs import estimate_dynamics_cost
from mirrorlake.pipeline.mtimes import MARKER as _MARKER
from mirrorlake.pipeline.preflight import measure_memory
from mirrorlake.publish.caption import ReportCaption

resolve_output, start_run = _study.get_path, _run.start_jobs

# Snakemake does not quote the path of Python when it starts a script or submits a job.
if re.search(r"[^\w@%+=:,./-]", sys.executable):
    _link = f".snakemake/mirrorlake/python-{hashlib.sha256(os.fsencode(sys.prefix)).hexdigest()[:8]}"
    if not os.path.lexists(_link):
        os.symlink(sys.prefix, _link)
    sys.executable = os.path.join(_link, os.path.relpath(sys.executable, sys.prefix))


def detect_changes(name, get_settings):
    """Return an input function. Its marker file triggers a job only if that job's provenance record is invalid."""

    @exit_on_error()
    def get_marker(wildcards):
        proxy, inputs = getattr(rules, name), []
        for item in proxy.input[:-1]:
            paths = item(wildcards) if callable(item) else str(item).format(**wildcards)
            inputs += [str(paths)] if isinstance(paths, str) else map(str, paths)
        output, benchmark = (
            str(pattern).format(**wildcards) for pattern in (proxy.output[0], proxy.benchmark)
        )
        is_current = _run.verify_job(
            output, benchmark, get_settings(wildcards), inputs, estimate_cost(name, wildcards)
        )
        return ancient(local(_MARKER)) if is_current else local(_MARKER)

    return get_marker


def match_names(names):
    """Return a wildcard constraint. No other path matches, and so none of a user's own."""
    return "|".join(map(re.escape, names)) or "(?!)"


def match_experiments(*kinds, where=lambda experiment: True):
    """The kinds are those of the config, with `forecast` for a continuous experiment that reads files."""
    return match_names(
        name
        for name, experiment in _study.experiments.items()
        if ("forecast" if getattr(experiment, "reads_files", False) else experiment.kind) in kinds
        and where(experiment)
    )


def locate_batches(wildcards, stage, batches):
    return [
        resolve_output(f"data/{wildcards.experiment}/{stage}/{batch}.nc") for batch in dict.fromkeys(batches)
    ]


def require_output(is_made, wildcards):
    if not is_made:
        with exit_on_error():
            batch = wildcards.get("batch") or wildcards.get("draw") or wildcards.get("suffix") or ""
            raise ValueError(
                f"experiments.{wildcards.experiment}: has no such file of this stage ({batch.strip('/')})"
            )


def get_user_files(wildcards):
    return _study.list_signal_files(wildcards.experiment)


def select_matrix_file(key):
    return lambda wildcards: _study.list_matrix_files(wildcards.experiment, key)


def get_no_settings(wildcards):
    return None


@exit_on_error()
def get_targets(wildcards):
    return list(map(resolve_output, _targets.list_targets(_study)))


# Continuous experiments.


@cache
@exit_on_error()
def _split_draw(name, draw_index):
    return DrawBatches(name, _study.experiments[name], draw_index)


def _get_draw_index(wildcards):
    number = re.search(r"draw(\d+)", wildcards.get("batch") or wildcards.get("draw") or "draw0")
    return int(number[1])


def _get_draw(wildcards):
    require_output(_get_draw_index(wildcards) < _study.experiments[wildcards.experiment].draws, wildcards)
    draw, batch = _split_draw(wildcards.experiment, _get_draw_index(wildcards)), wildcards.get("batch", "")
    require_output("-" not in batch or batch in draw.indices, wildcards)
    return draw


def match_analyses():
    """One draw's analysis is analysis.nc, and those of several are under analysis/."""
    single = match_experiments("continuous", where=lambda experiment: experiment.draws == 1)
    multiple = match_experiments("continuous", where=lambda experiment: experiment.draws > 1)
    return rf"(?:{single})(?=.analysis\.nc)|(?:{multiple})(?=.analysis.draw)"


def get_signals_settings(wildcards):
    draw = _get_draw(wildcards)
    if wildcards.batch in draw.indices:
        return draw.group_training_signals(wildcards.batch)[0]
    return draw.group_signals(draw.points, is_training=False)[0]


def get_reservoir_settings(wildcards):
    point = (draw := _get_draw(wildcards)).get_points(wildcards.batch)[0]
    return _specs.ReservoirSettings(draw.seed, select_coordinates(point, NETWORK_KEYS), point.network)


def get_training_signals(wildcards):
    require_output(wildcards.batch in (draw := _get_draw(wildcards)).entries, wildcards)
    return locate_batches(wildcards, "signals", [draw.signals_batch[wildcards.batch]])[0]


def get_reservoir_file(wildcards):
    return locate_batches(wildcards, "reservoir", [_get_draw(wildcards).reservoir_batch[wildcards.batch]])[0]


def _get_training_fields(wildcards):
    draw = _get_draw(wildcards)
    return (
        draw.seed,
        draw.signal_names,
        draw.get_points(wildcards.batch)[0].dt,
        draw.get_features(wildcards.batch),
        draw.experiment.bias,
    )


def get_listening_settings(wildcards):
    return _specs.ListeningSettings(
        *_get_training_fields(wildcards), _get_draw(wildcards).entries[wildcards.batch]
    )


def _list_listening_batches(wildcards):
    draw = _get_draw(wildcards)
    return list(dict.fromkeys(batch for i in draw.indices[wildcards.batch] for batch, _ in draw.locations[i]))


def get_listening_files(wildcards):
    return locate_batches(wildcards, "listening", _list_listening_batches(wildcards))


def get_readout_settings(wildcards):
    draw, batches, points = _get_draw(wildcards), _list_listening_batches(wildcards), []
    for i in draw.indices[wildcards.batch]:
        point, entries = draw.points[i], [(batches.index(batch), entry) for batch, entry in draw.locations[i]]
        training = point.t_listen, point.noise.input_noise if point.noise else 0.0, point.row_count
        points.append(
            _specs.ReadoutPoint(
                point.coordinates, point.reservoir, point.beta, point.weight, entries, *training
            )
        )
    # Further draws would repeat the warnings, and a sweep of ρ is meant to cross into chaos.
    logs_warnings = _get_draw_index(wildcards) == 0 and "rho" not in draw.experiment.sweep
    return _specs.ReadoutSettings(*_get_training_fields(wildcards), points, logs_warnings)


def get_fit_settings(wildcards):
    return _specs.FitSettings(get_listening_settings(wildcards), get_readout_settings(wildcards))


def get_prediction_settings(wildcards):
    points = (draw := _get_draw(wildcards)).get_points(wildcards.batch)
    require_output(points[0].t_predict, wildcards)
    return _specs.PredictionSettings(draw.seed, draw.signal_names, points)


def get_spectrum_settings(wildcards):
    require_output((draw := _get_draw(wildcards)).has_spectrum, wildcards)
    sources = [x.source if isinstance(x.source, _specs.Flow) else None for x in draw.points[0].signals]
    return _specs.SpectrumSettings(draw.seed, draw.signal_names, sources)


def get_draw_signals(wildcards):
    return locate_batches(wildcards, "signals", [f"draw{_get_draw_index(wildcards)}"])[0]


def get_readout_files(wildcards):
    return locate_batches(wildcards, "readout", _get_draw(wildcards).indices)


def get_prediction_files(wildcards):
    draw = _get_draw(wildcards)
    return locate_batches(
        wildcards, "prediction", [x for x in draw.indices if draw.get_points(x)[0].t_predict]
    )


def get_valid_time_settings(wildcards):
    draw = _get_draw(wildcards)
    signals_rows = draw.group_signals(draw.points, is_training=False)[1]
    rows = [(row, signals_rows[i]) for row, i in enumerate(draw.indices[wildcards.batch])]
    points = [dataclasses.replace(x, t_predict=0.0, lyapunov=0) for x in draw.get_points(wildcards.batch)]
    return _specs.ValidTimeSettings(
        draw.seed, draw.signal_names, points, rows, **vars(draw.experiment.valid_time)
    )


def get_system_spectrum(wildcards):
    return locate_batches(wildcards, "spectrum", ["draw0"] * _get_draw(wildcards).has_spectrum)


def get_valid_time_files(wildcards):
    experiment = _study.experiments[wildcards.experiment]
    draws = (_split_draw(wildcards.experiment, i) for i in range(experiment.draws) if experiment.valid_time)
    return locate_batches(wildcards, "valid_time", (batch for draw in draws for batch in draw.indices))


def get_spectrum_file(wildcards):
    return [] if _get_draw_index(wildcards) else get_system_spectrum(wildcards)


def get_analysis_settings(wildcards):
    draw = _get_draw(wildcards)
    sweep, show = draw.experiment.sweep, draw.experiment.show
    return _specs.AnalysisSettings(
        draw=draw.seed,
        signal_names=draw.signal_names,
        sweep=sweep,
        show=None if _get_draw_index(wildcards) else {key: show[key] for key in sweep if key in show},
        batches=list(draw.indices.values()),
        points=draw.points,
        signals_rows=draw.group_signals(draw.points, is_training=False)[1],
    )


def get_draw_analyses(wildcards):
    return locate_batches(
        wildcards, "analysis", (f"draw{i}" for i in range(_study.experiments[wildcards.experiment].draws))
    )


# Attractors, continuation and periodic orbits.


def match_analysed(*stages):
    return match_experiments("continuous", where=lambda x: set(stages) & set(_dynamics_jobs.list_stages(x)))


def select_dynamics_settings(stage):
    @exit_on_error()
    def get_settings(wildcards):
        return _dynamics_jobs.build_settings(wildcards.experiment, stage, _get_draw(wildcards))

    return get_settings


def select_dynamics_inputs(stage, earlier_stage):
    def get_files(wildcards):
        batches = _dynamics_jobs.list_input_batches(stage, _get_draw(wildcards))
        return locate_batches(wildcards, earlier_stage, getattr(batches, earlier_stage))

    return get_files


def get_dynamics_draws(wildcards):
    experiment = _study.experiments[wildcards.experiment]
    with exit_on_error():
        if not getattr(experiment, wildcards.stage):
            raise ValueError(f"experiments.{wildcards.experiment}.{wildcards.stage}: is missing")
    return locate_batches(wildcards, wildcards.stage, (f"draw{i}" for i in range(experiment.draws)))


# Experiments that read files.

# If one of these is swept, the others are chosen as if it were not given.
_TUNED_KEYS = ("size", "density", "rho", "sigma", "gamma", "beta", "input_shift")


def _to_forecast_point(experiment, point):
    """Keep only the settings that the config gives: the others are chosen from the data."""
    values = vars(experiment) | vars(point) | vars(point.network) | vars(point.reservoir)
    fixed = {key: values[key] for key in (*_TUNED_KEYS, "features", "bias") if experiment.is_specified(key)}
    fixed |= {
        key: values[key]
        for key in ("seed", "method", "differenced", "autoregression", "nonnegative")
        if values[key] is not None
    }
    if experiment.sweep.keys() & {*_TUNED_KEYS, "input_noise"}:
        fixed.setdefault(
            "autoregression", False
        )  # At a reservoir weight of 0, the sweep would have no effect.
    if max(experiment.sweep.get("lyapunov", [experiment.lyapunov])):
        fixed.setdefault("method", "closed loop")  # The exponents should be those of the forecasting method.
    times = {
        key: values[key] if experiment.is_specified(key) else None for key in ("dt", "t_listen", "t_predict")
    }
    if not all(signal.file for signal in experiment.signals):
        times["dt"] = point.dt  # A system cannot be sampled at whatever step a file has.
    t_train = tuple(
        (t or None) if signal.t_train is not None or experiment.is_specified("t_train") else None
        for signal, t in zip(experiment.signals, point.t_train)
    )
    return _specs.ForecastPoint(
        point.coordinates, fixed, point.signals, point.noise, point.weight, t_train=t_train, **times
    )


def _build_forecast_settings(draw, points, **changes):
    points = [dataclasses.replace(_to_forecast_point(draw.experiment, point), **changes) for point in points]
    return _specs.ForecastSettings(draw.seed, draw.signal_names, points)


def get_choice_settings(wildcards):
    """The first point with the shortest training of all, so that the choice sees no row that any point holds out."""
    draw = _get_draw(wildcards)
    points, sweep = _build_forecast_settings(draw, draw.points).points, draw.experiment.sweep
    extremes = {"t_listen": min, "t_predict": min, "dt": max}
    return _build_forecast_settings(
        draw,
        draw.points[:1],
        coordinates={},
        noise=None,
        fixed={
            key: value for key, value in points[0].fixed.items() if key not in _TUNED_KEYS or key not in sweep
        },
        weight=tuple(x[0] if len(set(x)) == 1 else 1.0 for x in zip(*(point.weight for point in points))),
        t_train=tuple(min(filter(None, x), default=None) for x in zip(*(point.t_train for point in points))),
        **{
            key: getattr(points[0], key) and select(getattr(x, key) for x in points)
            for key, select in extremes.items()
        },
    )


def _select_shown_point(experiment):
    return {
        key: min(values, key=lambda value: abs(value - experiment.show.get(key, values)[0]))
        for key, values in experiment.sweep.items()
    }


def get_forecast_settings(wildcards):
    draw = _get_draw(wildcards)
    point = next(point for point in draw.points if point.coordinates == _select_shown_point(draw.experiment))
    return _build_forecast_settings(draw, [point], lyapunov=point.lyapunov)


def get_table_settings(wildcards):
    tables, name = _targets.list_tables(_study, wildcards.experiment), f"forecast{wildcards.suffix}.csv"
    require_output((path := f"data/{wildcards.experiment}/{name}") in tables, wildcards)
    return {"signal_index": tables[path]}


def get_forecast_test_settings(wildcards):
    return _build_forecast_settings(draw := _get_draw(wildcards), draw.get_points(wildcards.batch))


def get_forecast_tests(wildcards):
    draws = (
        _split_draw(wildcards.experiment, i) for i in range(_study.experiments[wildcards.experiment].draws)
    )
    return locate_batches(wildcards, "prediction", (batch for draw in draws for batch in draw.indices))


def get_forecast_analysis_settings(wildcards):
    draw = _get_draw(wildcards)
    seeds, indices = [draw.seed + i for i in range(draw.experiment.draws)], sum(draw.indices.values(), [])
    return _specs.ForecastAnalysisSettings(seeds, draw.signal_names, draw.experiment.sweep, indices)


def has_many_points(experiment):
    return experiment.draws * math.prod(map(len, experiment.sweep.values())) > 1


def get_forecast_analysis(wildcards):
    has_analysis = has_many_points(_study.experiments[wildcards.experiment])
    return [resolve_output(f"data/{wildcards.experiment}/analysis.nc")] * has_analysis


def get_forecast_tables(wildcards):
    return list(map(resolve_output, _targets.list_tables(_study, wildcards.experiment)))


# Delay lines.


@cache
def _split_lines(name):
    return DelayBatches(_study.experiments[name])


def select_delay_settings(stage):
    def get_settings(wildcards):
        require_output(
            wildcards.batch in (entries := _split_lines(wildcards.experiment).entries[stage]), wildcards
        )
        return _specs.DelaySettings(entries[wildcards.batch])

    return get_settings


def select_delay_input(stage, earlier_stage):
    def get_file(wildcards):
        require_output(
            wildcards.batch in (inputs := _split_lines(wildcards.experiment).inputs[stage]), wildcards
        )
        return locate_batches(wildcards, earlier_stage, [inputs[wildcards.batch][earlier_stage]])[0]

    return get_file


def select_delay_files(stage):
    return lambda wildcards: locate_batches(
        wildcards, stage, _split_lines(wildcards.experiment).entries[stage]
    )


def get_delay_analysis_settings(wildcards):
    experiment = (batches := _split_lines(wildcards.experiment)).experiment
    lines = list(zip(batches.list_addresses("signals"), batches.list_addresses("readout")))
    return _specs.DelayAnalysisSettings(batches.seeds, experiment.sweep, experiment.kind == "delay", lines)


def get_capacity_analysis_settings(wildcards):
    experiment = (batches := _split_lines(wildcards.experiment)).experiment
    return _specs.CapacityAnalysisSettings(
        batches.seeds, experiment.sweep, batches.list_addresses("capacity")
    )


def get_theory_settings(wildcards):
    return _specs.TheorySettings(
        **_study.experiments[wildcards.experiment].model_dump(exclude={"kind", "draws", "sweep"})
    )


# Figures and claims.


def _locate_analyses(names):
    return [resolve_output(f"data/{name}/analysis.nc") for name in names]


def _build_figure_settings(title, names, point):
    return _specs.FigureSettings(title, names, point, _specs.Style(**vars(_study.style)))


def get_figure_settings(wildcards):
    experiment = _study.experiments[wildcards.experiment]
    signals = getattr(experiment, "signals", [])
    if getattr(experiment, "reads_files", False):
        return _build_figure_settings(
            wildcards.experiment, [x.label for x in signals], _select_shown_point(experiment)
        )
    return _build_figure_settings(wildcards.experiment, [signal.name for signal in signals], {})


@exit_on_error()
def get_paper_analyses(wildcards):
    return list(map(resolve_output, _targets.list_figure_inputs(_study, wildcards.figure)))


def get_paper_figure_settings(wildcards):
    experiments = [_study.experiments[name] for name in _study.figures[wildcards.figure][:1]]
    return _build_figure_settings(
        wildcards.figure, [x.name for y in experiments for x in getattr(y, "signals", [])], {}
    )


def select_claim_analyses(paper):
    @exit_on_error()
    def get_files(wildcards):
        if not (papers := _targets.select_papers(_study)):
            name = next(x for x in _targets.CLAIM_EXPERIMENTS[paper] if x not in _study.experiments)
            raise ValueError(f"experiments.{name}: is missing, and the claims need it")
        return _locate_analyses(papers.get(paper, ()))

    return get_files


def select_caption(name):
    """`name` is the output's path, which may have wildcards. The caption is rendered only for a report."""
    return lambda wildcards: ReportCaption(name.format(**wildcards))


@exit_on_error()
def get_archived_results(wildcards):
    from mirrorlake.publish.contents import list_results

    return list(map(resolve_output, list_results(_study)))


def get_main_snakefile(wildcards):
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--snakefile", "-s", default="Snakefile")
    return os.path.join(workflow.basedir, os.path.basename(parser.parse_known_args()[0].snakefile))


@exit_on_error()
def describe_pruning(wildcards):
    from mirrorlake.pipeline.prune import prune_results

    return "\n".join(dict.fromkeys(prune_results(_study, _run.configfiles, is_dry_run=True)))


# Resources. They are estimates, which `--set-resources` overrides.


@cache
def _estimate_delay_costs(name, stage):
    batches, paths = _split_lines(name), _study.list_input_files(name)
    shared, lines = batches.experiment.model_dump(warnings=False), {}
    file_samples = (
        sum(os.path.getsize(path) for path in paths if os.path.exists(path)) / 10
    )  # Ten bytes a sample.
    for (_, swept), location in zip(batches.lines, batches.locations):
        x, (batch, index) = shared | swept, location[stage]
        samples = file_samples or sum(value or 0 for key, value in x.items() if key.startswith("t_"))
        if made := x.get("sinusoids"):
            samples = len(made["periods"]) * (made["train"] + made["test"]) * made["length"]
        fit_count = 8 if x["kind"] == "delay_regression" and x["ridge"] is None else 1
        sizes = samples, x["nodes"], x["hold"] or x["nodes"]
        lines.setdefault(batch, {})[index] = *sizes, fit_count, bool(x.get("output_feedback"))
    return {batch: _costs.estimate_delay_cost(stage, list(sizes.values())) for batch, sizes in lines.items()}


def estimate_cost(name, wildcards):
    if name in (
        "signals",
        "reservoir",
        "listening",
        "readout",
        "fit",
        "prediction",
        "valid_time",
        "analysis",
    ):
        return _costs.estimate_continuous_cost(name, _get_draw(wildcards), wildcards.get("batch", ""))
    if name in ("basins", "continuation", "floquet"):
        return estimate_dynamics_cost(name, _get_draw(wildcards))
    if name == "dynamics_ensemble":
        draw_count = _study.experiments[wildcards.experiment].draws
        byte_count = draw_count * estimate_dynamics_cost(wildcards.stage, _get_draw(wildcards)).disk
        return _costs.Cost(1.5 + 0.02 * draw_count, 4e8 + 3 * byte_count, byte_count)
    if name in ("delay_signals", "delay_listening", "delay_readout"):
        return _estimate_delay_costs(wildcards.experiment, name.removeprefix("delay_"))[wildcards.batch]
    if name == "delay_capacity":
        return _costs.estimate_capacity_cost(select_delay_settings("capacity")(wildcards).entries)
    if name in ("settings", "forecast", "forecast_test"):
        byte_count = sum(os.path.getsize(path) for path in get_user_files(wildcards) if os.path.exists(path))
        point_count = len((draw := _get_draw(wildcards)).indices.get(wildcards.get("batch"), ()))
        seconds = {"settings": 12, "forecast": 6, "forecast_test": 2 * point_count}[name] * len(
            draw.signal_names
        )
        return _costs.Cost(2 + seconds, 1.2e9 + 16 * byte_count, 1e6)
    if name in ("ensemble", "forecast_analysis", "delay_analysis"):
        experiment = _study.experiments[wildcards.experiment]
        byte_count = experiment.draws * (6e4 + 1e3 * math.prod(map(len, experiment.sweep.values())))
        return _costs.Cost(1.5 + 0.01 * experiment.draws, 4e8 + byte_count, 1e6)
    return _costs.Cost(8 if name == "spectrum" else 3 if name.endswith(("figure", "theory")) else 1, 6e8, 1e6)


def estimate_resources(name):
    """The logger plugin adds up `core_seconds` and `output_kb` for the estimate of a dry run."""
    return {
        # On a cluster, the job shares its memory with two Snakemake processes, and may run five times slower.
        "mem_mb": lambda wildcards, attempt: 300
        + math.ceil(attempt * estimate_cost(name, wildcards).memory / 1e6),
        "runtime": lambda wildcards, attempt: attempt
        * math.ceil(2 + 5 * estimate_cost(name, wildcards).seconds / 60),
        "core_seconds": lambda wildcards: math.ceil(estimate_cost(name, wildcards).seconds),
        "output_kb": lambda wildcards: math.ceil(estimate_cost(name, wildcards).disk / 1e3),
        # Within a submission `slots` has no limit, and srun would get the sum over the group. −1 omits its flag.
        "cpus_per_task": -1 if _run.is_remote else 1,
        "slots": 1,
    }


def reserve_cores(name):
    """A job needs one core. It reserves more if there is not enough free memory for such a job on every core."""

    def count_cores(wildcards):
        if _run.is_remote:  # The jobs of a submission take turns, as it has the memory of only one.
            return workflow.cores
        job_count = max(1, int(measure_memory()[1] / estimate_cost(name, wildcards).memory))
        is_limited = _study.check_memory and job_count < (os.cpu_count() or 1)
        return math.ceil(workflow.cores / job_count) if is_limited else 1

    return count_cores


def count_draw_cores(name):
    """For a job that runs in threads: the draws of its experiment share the cores."""
    return lambda wildcards: max(
        reserve_cores(name)(wildcards), workflow.cores // _study.experiments[wildcards.experiment].draws
    )


def get_draw_group(wildcards):
    """On a cluster, each draw after the first is one submission."""
    return "draws" if _get_draw_index(wildcards) else None


def get_batch_group(wildcards):
    """The first draw may be the only one, so each of its batches is a submission."""
    return "draws" if re.match("draw[1-9]", wildcards.batch) else f"batch-{wildcards.batch}"
