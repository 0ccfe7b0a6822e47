# Every default figure at small size: snakemake --configfile config/quick.yaml
# It shows that the workflow runs. So few neurons do not reproduce the papers.
output: quick

defaults:
  size: 100
  density: 0.1

experiments:
  lorenz: &short {t_listen: 10, t_train: 40, t_predict: 20}
  lorenz_shift: {t_listen: 10, t_train: 40, sweep: {chi: {count: 7}}}
  lorenz_imbalance: {t_listen: 10, t_predict: 20, sweep: {kappa: [0, 0.1, 0.2, 0.48, 0.5, 0.8, 0.9, 1]}}
  lorenz_imbalance_fig5: {t_listen: 10}
  overlap: *short
  overlap_small_rho: *short
  four: *short
  alone_square: *short
  alone_linear: *short
  circle: &circle
    t_listen: 31.42
    t_train: 31.42
    t_predict: 62.83
    sweep: {rho: [1.4, 1.6, 1.75, 1.9, 2.0, 2.1, 2.2, 2.4]}

  circle_draws: {<<: *circle, draws: 3}
  lorenz_draws: {<<: *short, draws: 2}
  overlap_draws: {<<: *short, draws: 2}
  four_draws: {<<: *short, draws: 2}
  double_published: &double {size: 100, density: 0.1, draws: 2, sweep: {apart: [0, 12], rho: [0.8, 1.25]}}
  double_best: *double
  circle_floquet: {t_listen: 31.42, t_train: 31.42, sweep: {rho: {start: 1.4, stop: 2.8, count: 8}}}
  circle_floquet_draws: {draws: 2, sweep: {rho: {start: 1.4, stop: 2.8, count: 8}}}
  lorenz_basins: {<<: *short, basins: {grid: 8}}
  double_branches: {size: 100, density: 0.1, sweep: {rho: {count: 7}}, continuation: {duration: 100}}

  delay_theory: {length: 100, lengths: [3, 10, 30, 100], pairs: 10}
  delay_sinusoids: {sinusoids: {train: 20, test: 30}, draws: 3}
  delay_narma_sizes: {t_train: 600, t_validation: 200, t_test: 300, draws: 2, sweep: {nodes: [25, 50, 100]}}
  delay_narma_sparse: {t_train: 600, t_validation: 200, t_test: 300, nodes: 40, sweep: {delta: [1e-1, 1e-2, 1e-4, 1e-6]}}
  delay_memory_unmasked: &memory {t_train: 2000, t_test: 2000, draws: 2}
  delay_memory_masked: *memory
