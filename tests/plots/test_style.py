import re

import pytest
from legibility import list_text_faults
from PIL import Image
from project import FIGURE, SMALL, SmallProject

from mirrorlake.config.specs import Style
from mirrorlake.plots.style import COLOURS, create_figure, use_style


def test_the_legibility_check_sees_each_fault():
    figure = create_figure(2, 2)
    for x, text, size in ((0.1, "first", 8), (0.11, "second", 8), (0.99, "outside", 8), (0.5, "tiny", 4)):
        figure.text(x, 0.5, text, size=size)
    assert list_text_faults(figure) == [
        "'first' overlaps 'second'",
        "'outside' is cut off",
        "'tiny' is too small",
    ]


def test_a_font_size_and_a_colour_cycle_reach_the_plots_and_are_then_restored():
    default_colours = COLOURS[:]
    with (
        use_style(Style(None, None, {"font.size": "12", "axes.prop_cycle": "cycler(color=['r', 'k'])"})),
        use_style(),
    ):
        assert create_figure(2, 2).subplots().xaxis.label.get_size() == pytest.approx(12)
        assert COLOURS[:3] == ["r", "k", "r"]
    assert default_colours == COLOURS


@pytest.mark.parametrize("rc", [{"font.szie": 8}, {"font.size": "big"}])
def test_a_wrong_matplotlib_setting_is_named(rc):
    with pytest.raises(ValueError, match=rf"style\.rc: .*{next(iter(rc))}"), use_style(Style(None, None, rc)):
        pass


@pytest.mark.slow
def test_an_edit_of_the_style_only_redraws_in_each_format(tmp_path):
    project, targets = SmallProject(tmp_path), [FIGURE.replace("pdf", x) for x in ("pdf", "svg", "png")]
    project.run_snakemake(FIGURE)
    project.write_config(
        experiments={"small": SMALL}, style={"width": 86, "dpi": 254, "rc": {"font.family": "serif"}}
    )
    assert project.count_rebuilt(*targets) == {"figure": 3}
    pdf, svg, _ = ((project.path / name).read_bytes() for name in targets)
    assert b"DejaVuSerif" in pdf
    assert float(re.search(rb'<svg[^>]* width="([\d.]+)pt"', svg)[1]) == pytest.approx(86 / 25.4 * 72)
    with Image.open(project.path / targets[2]) as image:
        assert image.width == pytest.approx(860, abs=1)
    project.run_snakemake(targets[1], "-f")
    assert (project.path / targets[1]).read_bytes() == svg
