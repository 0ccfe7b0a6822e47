import pytest
import yaml

import mirrorlake as ml
from mirrorlake.config.continuous import Continuous
from mirrorlake.config.points import resolve_point


@pytest.fixture
def read_file(tmp_path):
    def read_file(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return ml.read_series(tmp_path / name, **options)

    return read_file


@pytest.fixture
def resolve_options():
    """The arguments of read_series for a file signal with the given config keys, written as YAML."""

    def resolve_options(keys):
        signal = yaml.safe_load(f"{{file: data.csv, {keys}}}")
        return resolve_point("a", Continuous(signals=[signal]), {}, 0).signals[0].source.options

    return resolve_options


@pytest.fixture(params=["keyword", "config key"])
def read_with(request, resolve_options):
    """read_series with options in YAML, passed either as keywords or through a signal of the config."""

    def read_with(path, keys):
        options = yaml.safe_load(f"{{{keys}}}") if request.param == "keyword" else resolve_options(keys)
        return ml.read_series(path, **options)

    return read_with
