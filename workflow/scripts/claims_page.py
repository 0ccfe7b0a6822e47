"""Write claims.csv as Markdown."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.io.claims import CLAIM_COLUMNS, read_claims

with run_job(snakemake) as job:
    lines = ["# The papers' claims"]
    for source, rows in read_claims(snakemake.input.claims).items():
        cells = [
            CLAIM_COLUMNS,
            ["---"] * len(CLAIM_COLUMNS),
            *([cell.replace("|", r"\|") for cell in row] for row in rows),
        ]
        lines += ["", f"## {source}", "", *(f"| {' | '.join(row)} |" for row in cells)]
    job.path.write_text("\n".join(lines) + "\n", encoding="utf-8")
