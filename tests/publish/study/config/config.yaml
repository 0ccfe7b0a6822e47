targets: [pair, data/circle/analysis.nc, wave, data/own/analysis.nc, data/claims.md, figures/mine.pdf]
defaults: {size: 30, density: 0.3, seed: 1}
experiments:
  # Its closed loop is chaotic, and so another processor gives other scores.
  pair:
    size: 100
    density: 0.1
    rho: 0.5
    sigma: 0.1
    gamma: 10
    input_noise: 0.3
    t_listen: 5
    t_train: 60
    t_predict: 60
    lyapunov: 1
    signals: [{system: lorenz, transient: 5, name: "{{ 7 * 7 }} </script> `x`_"}]
    sweep: {beta: [0.01, 0.1]}
  # Its asymmetry is rounding error, which differs on another processor.
  circle: {precision: single, t_listen: 20, t_train: 20, t_predict: 20, input_noise: 0, signals: [{system: circle}]}
  wave: {rho: 0.9, sigma: 0.5, gamma: 1, beta: 0.01, signals: [{file: data/wave.csv}]}
  own:
    t_listen: 5
    t_train: 10
    t_predict: 0
    signals: [{field: "spin:compute_velocity", start: [1, 0], transient: 0}]
  delay_theory: {kind: delay_theory, length: 10, lengths: [3], sizes: [2], alphas: [0.5], pairs: 2}
  unpublished: {signals: [{file: secret.csv}]}
user: {length: 100}
