"""A statement of a paper, and our verdict on it."""

from typing import Literal, NamedTuple

Verdict = Literal["reproduced", "differs", "refuted", "undecided"]


class Claim(NamedTuple):
    claim: str  # Begins with where the paper states it: "Eq. (21): …".
    paper: str
    measured: str
    verdict: Verdict
    tolerance: str
    source: str  # The paper: "Flynn 2021" or "DiMarco 2015".
