"""Delay-line experiments through the rules."""

from collections import Counter

import numpy as np
import pytest
import xarray as xr
from project import Project

import mirrorlake as ml

pytestmark = pytest.mark.slow


def test_only_what_an_edit_touches_is_rebuilt(tmp_path):
    project, target = Project(tmp_path), "figures/delay_narma.pdf"

    def rebuild_with(**settings):
        project.write_config(experiments={"delay_narma_sizes": settings})
        return project.count_rebuilt(target), xr.load_dataset(
            project.path / "data/delay_narma_sizes/analysis.nc"
        )

    later = Counter(["readout", "analysis", "figure"])
    counts, first = rebuild_with()
    assert counts == later + Counter(["signals", "listening"])
    assert not rebuild_with()[0]
    counts, second = rebuild_with(ridge=1e-3)
    assert counts == later
    assert (second["test"] != first["test"]).all()
    assert rebuild_with(ridge=1e-3, alpha=0.5)[0] == later + Counter(["listening"])
    rebuild_with()[1].pipe(xr.testing.assert_equal, first)


def test_a_users_file_is_classified_and_followed(tmp_path):
    mine = {"kind": "delay", "file": "my series.csv", "nodes": 20, "draws": 2, "sweep": {"beta": [0.2, 1]}}
    project, rng = Project(tmp_path, experiments={"mine": mine}), np.random.default_rng(0)
    rows = [
        ";".join(
            [name, *(f"{x:.3f}".replace(".", ",") for x in size * rng.normal(size=rng.integers(50, 60)))]
        )
        for name, size in [(r"$\loud", 3), ("_leise ä", 0.3)] * 15
    ]
    (project.path / "my series.csv").write_text("\n".join(rows), encoding="utf-8")
    project.run_snakemake("figures/mine.pdf")
    analysis = xr.load_dataset(project.path / "data/mine/analysis.nc")
    assert analysis["confusion"].values.tolist() == [[5, 0], [0, 5]]
    assert analysis["output"].values.tolist() == [r"$\loud", "_leise ä"]
    assert (analysis["Sep"] > 0).all()

    (project.path / "my series.csv").write_text("\n".join([*rows, "_leise ä;1;oops;2"]), encoding="utf-8")
    assert "my series.csv, line 31: sample 2" in project.run_snakemake("figures/mine.pdf", succeeds=False)


def test_the_example_is_drawn(tmp_path):
    project = Project(tmp_path)
    (project.path / "test.yaml").write_text(
        (project.path / "config/examples/delay.yaml").read_text() + "output: .\n"
    )
    assert project.count_rebuilt("figures/tones.pdf", "figures/narma_gains.pdf")["figure"] == 2
    tones = xr.load_dataset(project.path / "data/tones/analysis.nc")
    assert tones["test_median"].max() > tones["majority_median"].max() + 0.3


def test_memory_capacity_equals_that_of_the_api_and_keeps_finished_batches(tmp_path):
    unmasked = {"hold": 1, "mask_mean": 1, "mask_spread": 0, "bias_spread": 0}
    mine = {"kind": "delay_capacity", "nodes": 4, "max_delay": 9, "t_test": 500, **unmasked}
    project = Project(tmp_path, experiments={"mine": mine | {"sweep": {"alpha": [0.1, 0.2, 0.3, 0.4]}}})
    project.run_snakemake("data/mine/capacity/0-0.nc")
    project.write_config(experiments={"mine": mine | {"sweep": {"alpha": [0.1, 0.2, 0.3, 0.4, 0.5]}}})
    assert project.count_rebuilt("figures/mine.pdf") == Counter(["capacity", "analysis", "figure"])
    expected = ml.compute_memory_capacity(ml.DelayLine(4, alpha=0.5), 9, t_test=500, seed=2)
    for stage in ("capacity", "analysis"):
        actual = ml.open_results(project.path / "data/mine", stage).sel(draw=2, alpha=0.5)
        np.testing.assert_array_equal(actual["capacity"], expected)
        assert actual["linear_capacity"].sel(delay=[3, 4]).values.tolist() == [0.75, 0.1875]
