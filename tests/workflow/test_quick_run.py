"""Every figure and claim of the papers, at the size of config/quick.yaml."""

import pandas as pd
import pytest
import xarray as xr
import yaml
from legibility import list_text_faults
from project import ROOT, Project

from mirrorlake.config.specs import Style
from mirrorlake.config.study import validate_config
from mirrorlake.config.targets import list_figure_inputs
from mirrorlake.plots import (
    attractors,
    circles,
    distributions,
    ensemble,
    experiment,
    histograms,
    seeing_double,
)
from mirrorlake.plots.delay import bound, capacity, dantzig, fig1, injectivity, narma, separation
from mirrorlake.plots.delay import experiment as delay_experiment
from mirrorlake.plots.dynamics import basins, bifurcation, floquet
from mirrorlake.plots.style import use_style

pytestmark = pytest.mark.slow
CONFIG = yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8"))
FIGURES = CONFIG["figures"]
PLOTS = {
    **dict.fromkeys(
        ("fig1", "fig5", "fig6"), lambda x: attractors.draw_figure(x, ["L₁", "L′₁", "L₂", "L′₂"])
    ),
    "fig2": histograms.draw_shift_figure,
    "fig3": histograms.draw_imbalance_figure,
    "fig4": distributions.draw_figure,
    "fig7": histograms.draw_rho_figure,
    "fig8": circles.draw_figure,
    "ensemble": ensemble.draw_figure,
    "seeing_double": seeing_double.draw_figure,
    **{x.__name__.rpartition(".")[2]: x.draw_figure for x in (basins, bifurcation, floquet)},
    **{
        f"delay_{x.__name__.rpartition('.')[2]}": x.draw_figure
        for x in (bound, capacity, dantzig, fig1, injectivity, narma, separation)
    },
    **dict.fromkeys(("four", "double_best"), lambda x: experiment.draw_figure(x, "title")),
    **dict.fromkeys(
        ("delay_sinusoids", "delay_narma_sizes"), lambda x: delay_experiment.draw_figure(x, "title")
    ),
}


@pytest.fixture(scope="module")
def quick_project(tmp_path_factory):
    targets = ["default", "figures/ensemble.pdf", "figures/seeing_double.pdf", "figures/delay_capacity.pdf"]
    targets += ["figures/floquet.pdf", "figures/basins.pdf", "figures/bifurcation.pdf"]
    project = Project(tmp_path_factory.mktemp("quick"), output="quick", targets=targets)
    project.run_snakemake()
    return project


def test_every_figure_and_claim_is_built_and_current(quick_project):
    assert {path.stem for path in quick_project.path.glob("quick/figures/*.pdf")} == FIGURES.keys()
    claims = pd.read_csv(quick_project.path / "quick/data/claims.csv").set_index("claim")
    assert set(claims.verdict) - {"undecided"} == {"reproduced", "differs", "refuted"}
    assert len(claims) == 40
    assert not claims.measured.str.startswith("not computed").any()
    assert claims.measured.notna().all()
    assert claims.filter(regex=r"^Eq. \(21\), Fig [12356]", axis=0).verdict.tolist() == ["reproduced"] * 5
    assert "Nothing to be done" in quick_project.run_snakemake()
    # prune knows every file that the rules make.
    assert "\n0 files" in quick_project.run_snakemake("prune")


def test_every_stage_file_has_coordinates_and_long_names(quick_project):
    paths = list(quick_project.path.glob("quick/data/*/**/*.nc"))
    assert len(paths) > 100
    for path in paths:
        for dataset in xr.open_groups(path).values():
            with dataset:
                assert all(variable.attrs["long_name"] for variable in dataset.variables.values()), path
                assert {
                    "time",
                    "signal",
                    "variable",
                    "draw",
                } & dataset.sizes.keys() <= dataset.coords.keys(), path


@pytest.mark.parametrize("width", [86, 178])
@pytest.mark.parametrize("name", PLOTS)
def test_every_figure_is_legible_in_one_column_and_in_two(quick_project, name, width):
    paths = (
        list_figure_inputs(validate_config(CONFIG), name) if name in FIGURES else [f"data/{name}/analysis.nc"]
    )
    analyses = [xr.load_dataset(quick_project.path / "quick" / path) for path in paths]
    with use_style(Style(width, None, {})):
        figure = PLOTS[name](*analyses)
        assert figure.get_figwidth() * 25.4 == pytest.approx(width)
        assert not list_text_faults(figure)
