import re

import matplotlib.pyplot as plt
import pytest
from project import ROOT

import mirrorlake as ml


@pytest.mark.slow
def test_the_code_of_the_api_page_runs_and_reconstructs_the_attractor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, names = (ROOT / "docs/api.md").read_text(encoding="utf-8"), {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)
    plt.close("all")
    assert ml.score(names["u_hat"], names["future"]).reconstructed
    assert [u_hat.shape for u_hat in names["predictions"]] == [(1000, 3)] * 4
