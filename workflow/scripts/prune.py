"""Delete obsolete results, under the run's lock."""

import sys

from mirrorlake.pipeline.job import report_failure

from mirrorlake.config.study import validate_config
from mirrorlake.pipeline.prune import prune_results

with report_failure(snakemake, "cannot prune") as handles:
    lines = prune_results(validate_config(snakemake.config), handles[0].configfiles, is_dry_run=False)
    print(*dict.fromkeys(lines), sep="\n", file=sys.stderr)
