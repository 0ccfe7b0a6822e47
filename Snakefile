# Two reservoir-computing papers, from signals to figures. See README.md, and docs/extending.md for your own rules.

import os
import sys

from snakemake.utils import min_version

min_version("9.27")

# In a checkout, the code that runs is the code beside this file.
if "mirrorlake" not in sys.modules and os.path.isdir(
    _source := os.path.join(workflow.basedir, "src", "mirrorlake")
):
    sys.path.insert(0, os.path.dirname(_source))
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [sys.path[0], os.getenv("PYTHONPATH")])))

from mirrorlake.paths import find_config
from mirrorlake.pipeline.run import Run, exit_on_error

_run = Run(logger)
with exit_on_error():
    _config_path = None if _run.is_remote else find_config(workflow.basedir, bool(config))

if _config_path:

    configfile: _config_path


_run.load_config(config)
_study = _run.study


report: "workflow/report/overview.rst"


include: "workflow/rules/common.smk"


rule targets:
    """The config's `targets`."""
    input:
        get_targets,


include: "workflow/rules/continuous.smk"
include: "workflow/rules/dynamics.smk"
include: "workflow/rules/forecast.smk"
include: "workflow/rules/delay.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/archive.smk"


# On a cluster each group has one slot, so that its jobs take turns on one core.
resource_scopes:
    slots="local",


onstart:
    start_run()


onsuccess:
    _run.cache_checksums()
