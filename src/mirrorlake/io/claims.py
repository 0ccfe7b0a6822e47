"""The table of the papers' claims."""

import csv
import os

CLAIM_COLUMNS = ("claim", "paper", "measured", "tolerance", "verdict")


def read_claims(path: str | os.PathLike[str]) -> dict[str, list[list[str]]]:
    """Return each paper's rows, in the order of CLAIM_COLUMNS."""
    tables: dict[str, list[list[str]]] = {}
    with open(path, newline="", encoding="utf-8") as file:
        for claim in csv.DictReader(file):
            tables.setdefault(claim["source"], []).append([claim[name] for name in CLAIM_COLUMNS])
    return tables
