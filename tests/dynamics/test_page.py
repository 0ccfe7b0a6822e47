import re

import numpy as np
import pytest
from project import ROOT


@pytest.mark.slow
def test_the_code_of_the_dynamics_page_finds_both_circles():
    page, names = (ROOT / "docs/dynamics.md").read_text(encoding="utf-8"), {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)
    found = sorted(zip(names["found"].signal_index.values, names["found"].kind.values, strict=True))
    assert found == [(-1, "fixed point"), (-1, "quasi-periodic"), (0, "periodic"), (1, "periodic")]
    assert names["orbit"].period == pytest.approx(2 * np.pi, rel=0.01)
    assert names["orbit"].is_stable
    assert names["response"].is_stable
    assert list(names["branch"].signal_index[:2]) == [0, 0]
