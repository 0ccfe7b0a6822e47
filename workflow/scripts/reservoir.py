"""Draw M and W_in, or read the user's own."""

from mirrorlake.pipeline.job import run_job

from mirrorlake.continuous.drawing import draw_network
from mirrorlake.continuous.own_matrices import load_network
from mirrorlake.io.coordinates import name_variables
from mirrorlake.io.netcdf import Coordinate

settings = snakemake.params.settings
with run_job(snakemake) as job:
    spec = settings.network
    if paths := {key: snakemake.input[key][0] for key, _ in spec.file_suffixes}:
        network = load_network(spec, **paths)
    else:
        network = draw_network(spec.size, spec.variable_count, spec.density, spec.seed)
    radius = {"adjacency_radius": ((), network.radius)} if "adjacency" in paths else {}
    labels = {
        key: Coordinate((), value) for key, value in {"draw": settings.draw, **settings.coordinates}.items()
    }
    labels["variable"] = Coordinate("variable", name_variables(spec.variable_count))
    job.write_file(network.to_variables() | radius | labels, {"swept": " ".join(settings.coordinates)})
