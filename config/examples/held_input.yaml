# Seeing double at full overlap, with the input interpolated and held. The other settings are those of double_published.
# ./run snakemake --configfile config/examples/held_input.yaml
targets: [held_input]

experiments:
  held_input:
    size: 500
    density: 0.05
    sigma: 0.2
    gamma: 5
    beta: 1e-2
    input_noise: 0
    t_listen: 37.7
    t_train: 94.25
    t_predict: 94.25
    signals:
      - {system: circle, radius: 5, omega: 1}
      - {system: circle, radius: 5, omega: -1}
    sweep: {input_interpolation: [cubic, hold], rho: [1.25, 1.5]}
    show: {input_interpolation: [cubic, hold], rho: [1.25]}
    seed: 2000
    draws: 30
    keep_sums: false
