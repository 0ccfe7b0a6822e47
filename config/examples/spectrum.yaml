# The Lyapunov spectrum and the Kaplan–Yorke dimension of a trained model, beside those of its system.
# ./run snakemake --configfile config/examples/spectrum.yaml
targets: [spectrum_lorenz, spectrum_rossler]

experiments:
  spectrum_lorenz:
    signals: [{name: Lorenz, system: lorenz}]
    t_predict: 600
    lyapunov: 4

  spectrum_rossler:
    signals: [{name: Rössler, system: rossler}]
    t_train: 600
    t_predict: 1500
    lyapunov: 4
