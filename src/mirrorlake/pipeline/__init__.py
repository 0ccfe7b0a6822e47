"""What the rules need beside Snakemake: sweep batches, provenance records, the run lock and resource estimates."""

import gc

# Imports and Snakemake's graph make many objects and little garbage. With the default threshold of 700, searching them
# takes a quarter of a job's start. Scripts therefore import this package first; the Python API never does.
gc.set_threshold(200_000)
