# A vector field of one's own, blended with a noisy circle, over two settings.
# ./run snakemake --configfile config/examples/own_field.yaml
targets: [own_field]

experiments:
  own_field:
    size: 300
    t_train: 100
    signals:
      - {name: Van der Pol, field: 'config.examples.fields:van_der_pol', start: [1, 0], scale: 4}
      - {name: circle, system: circle, radius: 5, shift: [20, 0], noise: 0.05, t_train: 50}
    sweep: {rho: [0.4, 0.8, 1.2, 1.6, 2.0], sigma: [0.03, 0.1, 0.3]}
    show: {rho: [0.8], sigma: [0.1]}
