# Two studies of your own with the delay line, which docs/delay.md explains:
#   snakemake figures/tones.pdf figures/narma_gains.pdf --configfile config/examples/delay.yaml
experiments:
  # Tell three noisy tones apart. For your own series, put `file: PATH` in place of `sinusoids`.
  tones:
    kind: delay
    sinusoids: {periods: [5, 8, 13], noise: 1, length: 60, train: 30, test: 50}
    draws: 3
    sweep: {nodes: [5, 10, 20, 40]}

  # Which gains suit NARMA-10?
  narma_gains:
    kind: delay_narma
    nodes: 150
    t_train: 1500
    t_validation: 500
    t_test: 500
    sweep: {alpha: [0.6, 0.7, 0.8, 0.9], beta: [0.01, 0.1, 1]}
