from pathlib import Path

from waveform import compute_sample

frequency = float(Path(snakemake.input[0]).read_text())
samples = (compute_sample(frequency * i) for i in range(snakemake.params.length))
Path(snakemake.output[0]).write_text("".join(f"{x:.6f}\n" for x in samples))
