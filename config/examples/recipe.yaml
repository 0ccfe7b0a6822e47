# The attractors of Figs 1, 5 and 6 with the defaults, which follow the signals' scale, over 40 draws that played no
# part in choosing them.
# ./run snakemake --configfile config/examples/recipe.yaml
targets: [recipe_lorenz, recipe_overlap, recipe_four]

experiments:
  recipe_lorenz: &draws
    seed: 2000
    draws: 40
    keep_sums: false
    signals:
      - {name: L, system: lorenz}
      - {name: L′, system: lorenz, shift: [chi, 0, 0], mirror: true}
    parameters: {chi: 0}
    sweep: {chi: [0, 2]}

  recipe_overlap:
    <<: *draws
    signals:
      - {name: L, system: lorenz, shift: [0, 0, -31]}
      - {name: L′, system: lorenz, shift: [chi, 0, -31], mirror: true}
    sweep: {chi: [0, 8]}

  recipe_four:
    <<: *draws
    signals:
      - {name: L₁, system: lorenz, shift: [-15, 0, -40]}
      - {name: L′₁, system: lorenz, shift: [-15 - delta, 0, -40 - delta], mirror: true}
      - {name: L₂, system: lorenz, scale: [-1, -1, 1], shift: [15, 0, -40]}
      - {name: L′₂, system: lorenz, scale: [-1, -1, 1], shift: [15, 0, -40], mirror: true}
    parameters: {delta: 0}
    sweep: {delta: [0, 5]}
