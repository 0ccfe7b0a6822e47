"""report.html of an archive."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from mirrorlake.paths import build_snakemake_command
from mirrorlake.pipeline.records import Record

FILE = "report.html"
_GRAPH = re.compile(r"(?<=var rulegraph_spec = ).*(?=;\s*</script>)")


def write_report(
    directory: Path, records: Mapping[str, Record], snakefile: str, prefix: str, targets: list[str]
) -> None:
    """Let the archive's own workflow report on the archive.

    There Snakemake knows no path of this machine and no time of any job. It also shows that the results are current
    for the resolved config, since the captions refuse any other. `prefix` leads to the archive's copy of mirrorlake.
    """
    arguments = "--report", FILE, "--profile", "none", "--", *sorted(targets)
    command = build_snakemake_command(*arguments, snakefile=directory / snakefile)
    # Snakemake keeps the targets in a set, and the report has that set's order.
    environment = os.environ | {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
    environment["PYTHONPATH"] = os.pathsep.join([f"{directory}/{prefix}src", *sys.path])
    result = subprocess.run(command, cwd=directory, env=environment, capture_output=True, encoding="utf-8")
    if result.returncode:
        lines = (line for line in result.stderr.splitlines() if not line.startswith("Missing metadata"))
        raise ValueError("Snakemake's report failed:\n" + "\n".join(lines))
    page = (directory / FILE).read_text(encoding="utf-8")
    page = _GRAPH.sub(lambda match: json.dumps(_build_graph(json.loads(match[0]), records)), page, count=1)
    (directory / FILE).write_text(page, encoding="utf-8")


def _build_graph(spec: dict[str, Any], records: Mapping[str, Record]) -> dict[str, Any]:
    """Return the Vega graph with each rule once and every link. Snakemake draws the links of arbitrary jobs."""
    links = {
        (records[x].rule, y.rule) for name, y in records.items() for x in y.get_inputs(name) if x in records
    }
    links -= {("forecast_table", rule) for rule in ("settings", "forecast")}  # A chain would form a cycle.
    sorter: TopologicalSorter[str] = TopologicalSorter({x.rule: () for x in records.values()})
    for source, target in sorted(links):
        sorter.add(target, source)
    rules = list(sorter.static_order())

    def list_links(direct: bool) -> list[dict[str, Any]]:
        return [
            {"source": i, "target": j, "sourcerule": rules[i], "targetrule": rules[j], "value": 1}
            for i, j in sorted(tuple(map(rules.index, link)) for link in links)
            if (j - i == 1) == direct
        ]

    values = {
        "node-data": [{"rule": rule, "fx": 10, "fy": 50 * i} for i, rule in enumerate(rules)],
        "link-data": list_links(False),
        "link-data-direct": list_links(True),
    }
    return spec | {"data": [table | {"values": values[table["name"]]} for table in spec["data"]]}
