"""The keys `basins`, `continuation` and `floquet`, from the config to a verified archive."""

import re

import numpy as np
import pytest
import xarray as xr
import yaml
from legibility import list_text_faults

import mirrorlake as ml
from mirrorlake.config.specs import Style
from mirrorlake.dynamics.kinds import Kind
from mirrorlake.plots.dynamics import basins, bifurcation, multipliers
from mirrorlake.plots.style import use_style
from mirrorlake.publish.datasets import compare_dataset, read_variables

pytestmark = pytest.mark.slow
STAGES = {"basins": basins, "continuation": bifurcation, "floquet": multipliers}
RHOS = [0.9, 0.5, 0.7]
EXPERIMENT = {
    **{"size": 40, "density": 0.2, "dt": 0.05, "t_train": 150, "t_predict": 0, "keep_sums": False},
    "signals": [{"system": "circle", "shift": [x, 0], "omega": omega} for x, omega in ((-8, 1), (8, 1.3))],
    "sweep": {"rho": RHOS},
    "basins": {"grid": 4, "duration": 300},
    "continuation": {},
    "floquet": {},
}


@pytest.fixture(scope="module")
def run_study(tmp_path_factory, mirrorlake):
    (directory := tmp_path_factory.mktemp("dynamics") / "my study/config").mkdir(parents=True)

    def run_study(*arguments, **changes):
        config = {
            "targets": [f"figures/pair.{x}.pdf" for x in STAGES],
            "experiments": {"pair": EXPERIMENT | changes},
        }
        (directory / "config.yaml").write_text(yaml.safe_dump(config))
        status, text = mirrorlake("run", *arguments, "-c1", cwd=directory.parent)
        assert status == 0, text
        return text

    run_study.path = directory.parent
    run_study("archive")
    return run_study


def test_the_stages_hold_what_the_api_gives(run_study):
    directory = run_study.path / "data/pair"
    results = {stage: ml.open_results(directory, stage).isel(draw=0) for stage in STAGES}
    assert all(x.attrs["long_name"] for data in results.values() for x in data.variables.values())
    models = [ml.load_model(directory, rho=rho) for rho in sorted(RHOS)]

    orbit, stored = ml.find_periodic_orbit(models[0], 1), results["floquet"].sel(rho=0.5).isel(signal=1)
    np.testing.assert_allclose(
        stored.multiplier_real + 1j * stored.multiplier_imag, orbit.multipliers, atol=1e-5
    )
    assert stored.period == pytest.approx(2 * np.pi / 1.3, rel=0.02)

    stored = results["continuation"].sel(direction="down", rho=sorted(RHOS)[::-1]).isel(signal=1)
    np.testing.assert_allclose(stored.maxima, ml.continue_attractor(models[::-1], 1, 100).maxima, atol=1e-9)
    assert list(stored.signal_index) == [1, 1, 1]
    assert set(stored["kind"].values) == {Kind.PERIODIC}

    stored = results["basins"].sel(rho=0.5)
    assert (stored.trained_fraction > 0).all()
    assert stored.trained_fraction.sum() + stored.untrained_fraction + stored.unsettled_fraction == 1
    for row, column in np.ndindex(4, 4):
        u = np.tile([stored.slice_x[column], stored.slice_y[row]], (400, 1))
        side = models[0].predict(300, models[0].reservoir.listen(u, 0.05)[-1])[-500:, 0].mean()
        attractor = stored.sel(attractor=stored.attractor_index[row, column])
        assert attractor.trajectory.sel(variable="x").mean() == pytest.approx(side, abs=1)


@pytest.mark.parametrize("width", [86, 178])
@pytest.mark.parametrize("stage", STAGES)
def test_each_figure_is_legible(run_study, stage, width):
    with use_style(Style(width, None, {})):
        assert not list_text_faults(
            STAGES[stage].draw_figure(ml.open_results(run_study.path / "data/pair", stage))
        )


def test_verify_compares_each_stage_and_detects_a_changed_value(run_study, mirrorlake, tmp_path):
    archive, kept = run_study.path / "archive/mirrorlake-study.tar.gz", tmp_path / "kept"
    status, text = mirrorlake("verify", archive, "-c1", "--keep", kept, cwd=tmp_path)
    assert status == 0, text
    compared = set(re.findall(r"^(?:identical|agrees) +(.*)", text, re.M))
    for stage, variable in zip(STAGES, ("basin_fraction", "maxima", "multiplier_real"), strict=True):
        name = f"data/pair/{stage}/draw0.nc"
        assert compared >= {name, f"data/pair/{stage}.nc", f"figures/pair.{stage}.pdf"}
        honest = read_variables(kept / "recomputed" / name)
        changed = honest | {variable: honest[variable] * 1.01}
        (line,) = compare_dataset(changed, honest, kept / "replay" / name, False)
        assert re.search(f"{variable}: .* outside the spread of 12 replicas", line)
        # Where only the first recomputation is off, as under chaos, a replica confirms the archive.
        assert not compare_dataset(honest, changed, kept / "replay" / name, False)


def test_an_edit_reruns_only_its_stage_and_prune_removes_a_dropped_one(run_study):
    def read_log_times():
        return {x.relative_to(logs).as_posix(): x.stat().st_mtime_ns for x in logs.glob("*/**/*.log")}

    logs = run_study.path / "data/logs"
    before = read_log_times()
    run_study(floquet={"count": 2})
    rebuilt = {name for name, time in read_log_times().items() if before.get(name) != time}
    assert rebuilt == {
        f"{x}.log" for x in ("data/pair/floquet/draw0.nc", "data/pair/floquet.nc", "figures/pair.floquet.pdf")
    }
    assert xr.load_dataset(run_study.path / "data/pair/floquet.nc").sizes["multiplier"] == 2
    text = run_study("prune", floquet=None)
    assert {f"{x}.log" for x in re.findall("Deleting (.*)", text)} == rebuilt
