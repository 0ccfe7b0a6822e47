import numpy as np
from matplotlib.figure import Figure

figure = Figure()
figure.subplots().plot(np.loadtxt(snakemake.input[0]))
figure.savefig(snakemake.output[0])
