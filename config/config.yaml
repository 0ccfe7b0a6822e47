# The papers' experiments. config/README.md lists every key.
output: .

defaults:
  size: 1000
  density: 0.04
  seed: 2 # Picked, like each signal_seed: see docs/methods.md.

experiments:
  # Flynn et al., with the values of Table I. A mirror is applied last: L′_χ = −(x + χ, y, z).
  lorenz: &fig1
    precision: &precision single # Of Figs 1–4, 7 and 8. Write double here to restore it for all of them.
    signal_seed: 10
    rho: 0.2
    sigma: 0.2
    gamma: 10
    beta: 1e-2
    alpha: 0.5
    input_noise: 0
    t_listen: 100
    t_train: 100
    t_predict: 100
    signals:
      - {name: L, system: lorenz}
      - {name: L′, system: lorenz, shift: [chi, 0, 0], mirror: true}
    parameters: {chi: 0}
    sweep: {chi: [0, 2]}

  lorenz_shift:
    <<: *fig1
    signal_seed: null
    t_predict: 0
    sweep: {chi: {start: -5, stop: 5, count: 51}}

  # Table I has no row for Figs 3 and 4. We take that of Fig 1, and in Fig 4 also that of Fig 5.
  lorenz_imbalance: &fig3
    <<: *fig1
    signal_seed: null
    signals:
      - {system: lorenz, t_train: 200 * (1 - kappa)}
      - {system: lorenz, t_train: 200 * kappa, mirror: true}
    parameters: {kappa: 0.5}
    sweep: {kappa: {start: 0, stop: 1, count: 51}}

  lorenz_imbalance_fig5:
    <<: *fig3
    precision: double
    rho: 1.7
    sigma: 0.3
    gamma: 5
    beta: 1e-1
    t_predict: 0
    sweep: {kappa: [0, 0.1, 0.2, 0.3, 0.4, 0.48]}

  overlap: &fig5
    <<: *fig1
    precision: double
    signal_seed: 32
    rho: 1.7
    sigma: 0.3
    gamma: 5
    beta: 1e-1
    signals:
      - {name: L, system: lorenz, shift: [0, 0, zeta]}
      - {name: L′, system: lorenz, shift: [chi, 0, zeta], mirror: true}
    parameters: {chi: 0, zeta: -31}
    sweep: {chi: [0, 8]}

  four: &fig6
    signal_seed: 12
    rho: 1.7
    sigma: 0.22
    gamma: 5
    beta: 1e-1
    input_noise: 0
    t_listen: 100
    t_train: 100
    t_predict: 100
    # L′₁ moves by delta in +x and in +z; the paper gives no size.
    signals:
      - {name: L₁, system: lorenz, shift: [chi, 0, zeta]}
      - {name: L′₁, system: lorenz, shift: [chi - delta, 0, zeta - delta], mirror: true}
      - {name: L₂, system: lorenz, scale: [-1, -1, 1], shift: [-chi, 0, zeta]}
      - {name: L′₂, system: lorenz, scale: [-1, -1, 1], shift: [-chi, 0, zeta], mirror: true}
    parameters: {chi: -15, zeta: -40, delta: 0}
    sweep: {delta: [0, 5]}

  circle: &fig7
    precision: *precision
    sigma: 0.3
    gamma: 10
    beta: 1e-2
    input_noise: 0
    t_listen: 188.5 # 30 periods, to the nearest step
    t_train: 188.5
    t_predict: 188.5
    lyapunov: 1
    signals: [{system: circle, radius: 5}]
    sweep: {rho: {start: 1.4, stop: 2.4, count: 101}}
    show: {rho: [1.6, 1.75, 2.2]}

  # For the claims alone. Section II A: Lorenz is learnt, and its mirror only predicted.
  alone_square: &alone
    <<: *fig1
    precision: double
    signal_seed: null
    signals:
      - {system: lorenz}
      - {system: lorenz, mirror: true}
    alpha: 1
    sweep: {}
  alone_linear: {<<: *alone, features: linear}
  overlap_small_rho: {<<: *fig5, rho: 0.2, sweep: {}}

  # figures/ensemble.pdf. Its seeds played no part in picking the default ones.
  circle_draws:
    <<: [&fresh {seed: 1000, signal_seed: null, draws: 30, keep_sums: false, precision: double}, *fig7]
    draws: 100
    sweep:
      rho: [1.6, 1.65, 1.675, 1.7, 1.725, 1.75, 1.775, 1.8, 1.825, 1.85, 1.875, 1.9, 1.925, 1.95, 2.0, 2.1]
  lorenz_draws: {<<: [*fresh, *fig1]}
  overlap_draws: {<<: [*fresh, *fig5]}
  four_draws: {<<: [*fresh, *fig6]}

  # figures/seeing_double.pdf: 6 periods of listening, 15 of training and 15 of prediction.
  double_published: &double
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
      - {system: circle, radius: 5, omega: 1, shift: [apart / 2, 0]}
      - {system: circle, radius: 5, omega: -1, shift: [-apart / 2, 0]}
    parameters: {apart: 0}
    sweep: {apart: [0, 2, 6, 12], rho: [0.8, 1.25, 1.5, 1.75]}
    show: {apart: [0], rho: [1.25]}
    seed: 2000
    draws: 30
    keep_sums: false
  double_best: {<<: *double, gamma: 2, input_noise: 1}

  # figures/floquet.pdf, basins.pdf and bifurcation.pdf: see docs/dynamics.md.
  circle_floquet: &floquet
    <<: *fig7
    precision: double
    t_predict: 0
    lyapunov: 0
    keep_sums: false
    sweep: {rho: {start: 1.5, stop: 1.86, count: 19}}
    floquet: {map: half period}
  circle_floquet_draws:
    <<: [*fresh, *floquet]
    draws: 50
    dt: 0.02
    sweep: {rho: {start: 1.5, stop: 2.3, count: 9}}
    floquet: {map: half period, count: 2, until_unstable: true}
  lorenz_basins: {<<: *fig1, precision: double, basins: {grid: 32, duration: 30}}
  double_branches:
    <<: *double
    draws: 1
    signals:
      - {name: anticlockwise, system: circle, radius: 5, omega: 1}
      - {name: clockwise, system: circle, radius: 5, omega: -1}
    parameters: {}
    sweep: {rho: {start: 0.4, stop: 1.9, count: 61}}
    show: {rho: [1.25]}
    continuation: {origin: 1.25, duration: 200}

  # DiMarco. The paper has no experiment, so these are ours; docs/delay.md describes them.
  delay_theory: {kind: delay_theory}

  delay_sinusoids:
    kind: delay
    sinusoids: {periods: [7, 8, 9], noise: 1.5, length: 40, train: 50, test: 100}
    features: last
    ridge: 1e-4
    # As in Section 4, the input is not masked. The draws differ in α and in the bias.
    hold: 1
    mask_mean: 1
    mask_spread: 0
    alpha: 0.5
    alpha_spread: 0.45
    bias_spread: 1
    draws: 20
    sweep: {nodes: [4, 8, 16, 32], beta: [0.1, 0.3, 0.9]}

  delay_narma_sizes:
    kind: delay_narma
    draws: 10
    sweep: {nodes: [50, 100, 200, 400]}

  delay_narma_sparse:
    kind: delay_narma
    nodes: 200
    beta: 0.05 # Less collinear states than the default's, for the linear program.
    readout: dantzig
    sweep: {delta: [1e-1, 1e-2, 1e-3, 1e-4, 3e-5, 1e-5, 1e-6, 1e-7]}

  # figures/delay_capacity.pdf, on request. At so small a β, tanh is nearly linear.
  delay_memory_unmasked:
    kind: delay_capacity
    nodes: 20
    beta: 0.01
    hold: 1
    mask_mean: 1
    mask_spread: 0
    bias_spread: 0
    max_delay: 199
    draws: 5
    sweep: {alpha: [0.3, 0.5, 0.7, 0.9]}

  delay_memory_masked:
    kind: delay_capacity
    nodes: 50
    max_delay: 59
    draws: 5
    sweep: {beta: [0.001, 0.01, 0.1, 1, 10]}

figures:
  fig1: [lorenz]
  fig2: [lorenz_shift]
  fig3: [lorenz_imbalance]
  fig4: [lorenz_imbalance, lorenz_imbalance_fig5]
  fig5: [overlap]
  fig6: [four]
  fig7: [circle]
  fig8: [circle]
  ensemble: [circle_draws, lorenz_draws, overlap_draws, four_draws]
  seeing_double: [double_published, double_best]
  floquet: [circle_floquet, circle_floquet_draws]
  basins: [lorenz_basins]
  bifurcation: [double_branches]
  delay_fig1: []
  delay_bound: [delay_theory]
  delay_injectivity: [delay_theory]
  delay_separation: [delay_sinusoids]
  delay_narma: [delay_narma_sizes]
  delay_dantzig: [delay_narma_sparse]
  delay_capacity: [delay_memory_unmasked, delay_memory_masked]
