"""Check or pick the trajectories with which Table I reconstructs every attractor of Figs 1, 5 and 6.

    ./run python tools/pick_draw.py [EXPERIMENT ...]

The matrices are those of the config's `seed`. An experiment keeps its `signal_seed` if that passes, and otherwise
gets the first from 0 that does. Each attractor must be reconstructed from 32 perturbed starts, since rounding
differs between processors and chaos amplifies it.
"""

import itertools
import sys
from pathlib import Path

import numpy as np
import yaml

import mirrorlake as ml
from mirrorlake.analysis.outcome import Outcome
from mirrorlake.analysis.verdict import judge_prediction
from mirrorlake.config.points import resolve_point
from mirrorlake.config.study import validate_config
from mirrorlake.signals.generation import generate_source, transform_source

STUDY = validate_config(yaml.safe_load((Path(__file__).parents[1] / "config/config.yaml").read_text()))
PERTURBATION = 1e-6


def reconstructs_all(name, seed, signal_seed):
    x = STUDY.experiments[name].model_copy(update={"seed": seed, "signal_seed": signal_seed})
    points = [resolve_point(name, x, swept, 0) for swept in x.iterate_grid()]
    train_rows, predict_rows = round((x.t_listen + x.t_train) / x.dt) + 1, round(x.t_predict / x.dt)
    source = generate_source(points[0].signals[0].source, x.dt, train_rows + predict_rows)
    reservoir = ml.Reservoir.random(
        x.size, 3, x.density, x.rho, x.sigma, x.gamma, seed, precision=x.precision
    )
    perturbations = PERTURBATION * np.random.default_rng(0).standard_normal((4, 8, x.size))
    models = {}
    for offsets, (i, point) in itertools.product(perturbations, enumerate(points)):
        signals = [transform_source(source, signal) for signal in point.signals]
        if i not in models:
            weights = point.weight
            models[i] = ml.train(
                reservoir, [u[:train_rows] for u in signals], x.dt, x.t_listen, x.beta, weights, input_noise=0
            )
        for u, state in zip(signals, models[i].last_states, strict=True):
            if any(
                judge_prediction(run, u) is not Outcome.RECONSTRUCTED
                for run in ml.predict(models[i], x.t_predict, [*state + offsets])
            ):
                print(f"{name} fails with seed {seed} and signal_seed {signal_seed}", file=sys.stderr)
                return False
    return True


for name in sys.argv[1:] or ("lorenz", "overlap", "four"):
    experiment = STUDY.experiments[name]
    current = experiment.seed if experiment.signal_seed is None else experiment.signal_seed
    candidates = itertools.chain([current], (s for s in itertools.count() if s != current))
    signal_seed = next(s for s in candidates if reconstructs_all(name, experiment.seed, s))
    print(f"{name}: {{signal_seed: {signal_seed}}}", flush=True)
