"""The reconstruction test in analysis files and figures."""

import pytest
import xarray as xr
from legibility import list_text_faults
from matplotlib.text import Text
from project import Project

from mirrorlake.analysis.outcome import Outcome
from mirrorlake.plots import attractors, circles, experiment, seeing_double
from mirrorlake.plots.style import use_style

pytestmark = pytest.mark.slow
SETTINGS = {"size": 100, "seed": 2, "density": 0.04, "rho": 1.25, "sigma": 0.1, "gamma": 10, "beta": 0.01}
SETTINGS |= {"input_noise": 0.3, "t_listen": 20, "t_train": 300, "t_predict": 100, "lyapunov": 1}
SWEEP = {"rho": [0.5], "sigma": [0.1]}
EXPERIMENTS = {
    "cycle": SETTINGS | {"signals": [{"system": "rossler"}], "t_predict": 1000},
    "noisy": SETTINGS | {"signals": [{"system": "circle", "noise": 1}], "rho": 0.5, "gamma": 2},
    "short": {key: value for key, value in SETTINGS.items() if key not in SWEEP}
    | {"signals": [{"system": "circle"}], "t_train": 50, "t_predict": 8, "draws": 2, "sweep": SWEEP},
}


@pytest.fixture(scope="module")
def analyses(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("verdict"), experiments=EXPERIMENTS)
    project.run_snakemake(*(f"data/{name}/analysis.nc" for name in EXPERIMENTS), "--cores", "1")
    return {name: xr.load_dataset(project.path / f"data/{name}/analysis.nc") for name in EXPERIMENTS}


def draw_texts(draw_figure, analysis):
    with use_style():
        figure = draw_figure(analysis)
        assert not list_text_faults(figure)
        return "\n".join(text.get_text() for text in figure.findobj(Text))


def test_a_cycle_in_place_of_rosslers_chaos_fails(analyses):
    analysis = analyses["cycle"]
    assert abs(analysis.lyapunov.item()) < 0.005  # The system's is 0.071.
    assert analysis.distance.item() < 0.25
    assert (analysis.reconstructed.item(), analysis.outcome.item()) == (False, Outcome.PERIODIC)
    assert analysis.outcome.flag_meanings.split()[analysis.outcome.item()] == "periodic"
    assert "follows_circle" not in analysis
    assert "failed (periodic)" in draw_texts(experiment.draw_figure, analysis)


def test_a_circle_that_is_learnt_from_a_noisy_signal_passes(analyses):
    radius = (analyses["noisy"].prediction[..., 2000:, :] ** 2).sum("variable") ** 0.5
    assert abs(radius - 5).max() < 0.5
    assert analyses["noisy"].multifunctional.item()


def test_a_short_run_is_no_success_and_the_published_criterion_is_kept_apart(analyses):
    analysis = analyses["short"]
    assert (analysis.outcome == Outcome.TOO_SHORT).all()
    rates = [analysis[f"{name}_rate"].item() for name in ("success", "too_short", "circle_success")]
    assert rates == [0, 1, 1]


@pytest.mark.parametrize("module", [experiment, circles, attractors, seeing_double])
def test_figures_tell_a_short_run_from_a_failure(analyses, module):
    analysis = analyses["short"]
    if module is attractors:
        analysis = analysis.isel(variable=[0, 1, 1])
    if module is seeing_double:
        analysis = analysis.isel(signal=[0, 0])
    texts = draw_texts(module.draw_figure, analysis)
    assert "too short" in texts
    assert "failed" not in texts
