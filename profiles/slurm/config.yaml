# snakemake figures/ensemble.pdf --profile profiles/slurm. See docs/cluster.md.
executor: slurm
jobs: 1000
# A job that is cancelled, or runs out of time or memory, is submitted again with more of both.
retries: 2
keep-going: true
# Results appear whole or not at all, so a failed job leaves nothing to remove.
keep-incomplete: true
latency-wait: 60
# The jobs of a group take turns on one core, and the login node's memory does not limit them.
resources: {slots: 1}
config: {check_memory: false}
# default-resources:
#   slurm_account: ...
#   slurm_partition: ...
#   constraint: ... # One processor type, for the same bytes in every run.
