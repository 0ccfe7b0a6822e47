# Does symmetric data also kill an output bias, or undo an input shift?
# ./run snakemake --configfile config/examples/open_question.yaml
targets: [output_bias, input_shift]

experiments:
  # The pair is symmetric at χ = 0 alone.
  output_bias:
    bias: true
    input_shift: 0 # Not centred, so that the bias is all fitted.
    t_train: 100
    signals:
      - {name: L, system: lorenz}
      - {name: L′, system: lorenz, shift: [chi, 0, 0], mirror: true}
    parameters: {chi: 0}
    sweep: {chi: [-2, -1, -0.5, 0, 0.5, 1, 2]}
    show: {chi: [0]}

  # The pair is symmetric throughout; the reservoir hears it shifted.
  input_shift:
    t_train: 100
    signals:
      - {name: L, system: lorenz}
      - {name: L′, system: lorenz, mirror: true}
    sweep: {input_shift: [-2, -1, -0.5, 0, 0.5, 1, 2]}
    show: {input_shift: [2]}
