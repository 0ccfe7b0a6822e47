# NARMA-10 at 400 nodes, with the paper's line and with two extensions of it, which docs/delay.md explains:
#   snakemake --configfile config/examples/narma_extensions.yaml
# benchmarks/delay_narma_extensions.py chose the settings, on the validation data of other draws.
targets: [narma_plain, narma_lag, narma_feedback, narma_both]

experiments:
  narma_plain: &narma {kind: delay_narma, draws: 10}
  narma_lag: {<<: *narma, input_lag: 9, alpha: 0.85, beta: 0.03, hold: 397}
  narma_feedback: {<<: *narma, output_feedback: 0.03, alpha: 0.6, beta: 0.03}
  narma_both: {<<: *narma, input_lag: 9, output_feedback: 0.1, alpha: 0.6}
