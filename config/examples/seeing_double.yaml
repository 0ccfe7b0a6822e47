# Two circles that turn in opposite directions, moved together until they coincide.
# ./run snakemake --configfile config/examples/seeing_double.yaml
targets: [figures/seeing_double.pdf]

# Both experiments are defined in config/config.yaml. Change them here: more draws compute only the new ones.
experiments:
  double_published: {draws: 30}
  double_best: {draws: 30}
