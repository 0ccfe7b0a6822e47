import json
import os
from pathlib import Path

OMEGA = json.loads(Path("omega.json").read_text())
if "CALLED" in os.environ:
    Path(os.environ["CALLED"]).touch()


def compute_velocity(t, u):
    return [-OMEGA * u[1], OMEGA * u[0]]
