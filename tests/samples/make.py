"""Write the samples of the present format version, from the config of the first version's study."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import mirrorlake as ml
from mirrorlake.io import formats

SAMPLES = Path(__file__).resolve().parent


def anonymise_member(member):
    is_excluded = {"logs", ".runs"} & set(Path(member.name).parts)
    return None if is_excluded else member.replace(uid=0, gid=0, uname="", gname="", deep=False)


directory = SAMPLES / f"v{formats.VERSION}"
directory.mkdir()

t = 0.01 * np.arange(300)
reservoir = ml.Reservoir.random(size=12, inputs=2, density=0.4, rho=0.8, sigma=0.3, gamma=10, seed=0)
circle = pd.DataFrame({"x": np.cos(t), "y": np.sin(t)}, t)
ml.train(reservoir, [circle], dt=0.01, t_listen=1, beta=0.1, input_noise=0).save(directory / "model.nc")

with tempfile.TemporaryDirectory() as study:
    with tarfile.open(SAMPLES / "v1/study.tar.gz") as tar:
        tar.extractall(
            study, [tar.getmember(name) for name in ("config/config.yaml", "wave.csv")], filter="data"
        )
    subprocess.run([sys.executable, "-m", "mirrorlake", "run", "archive"], cwd=study, check=True)
    shutil.copy(Path(study, "archive/mirrorlake-study.tar.gz"), directory / "archive.tar.gz")
    with tarfile.open(directory / "study.tar.gz", "w:gz") as tar:
        for name in ("config", "wave.csv", "data", "figures"):
            tar.add(Path(study, name), name, filter=anonymise_member)
