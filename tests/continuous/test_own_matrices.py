"""A user's M and W_in: the file formats, the config's checks, and the spectral radius of structured matrices."""

import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse

import mirrorlake as ml
from mirrorlake.config.batches import DrawBatches
from mirrorlake.config.matrix_size import estimate_matrix_size
from mirrorlake.config.specs import NetworkSpec
from mirrorlake.config.study import validate_config
from mirrorlake.continuous import radius
from mirrorlake.continuous.own_matrices import load_network

M = np.random.default_rng(0).normal(size=(6, 6)) * (np.arange(36).reshape(6, 6) % 5 > 0)
W_IN = np.random.default_rng(1).normal(size=(6, 2))
SPEC = NetworkSpec(None, 0.5, 3, 2)


def label_matrix(x):
    return pd.DataFrame(x, list("abcdef"), list("abcdef")[: x.shape[1]])


WRITERS = {
    "dense.npy": np.save,
    "fortran.npy": lambda path, x: np.save(path, np.asfortranarray(x).astype(">f8")),
    "dense.npz": np.savez_compressed,
    "named.npz": lambda path, x: np.savez(path, adjacency=M, input_weights=W_IN),
    "csc.npz": lambda path, x: sparse.save_npz(path, sparse.csc_matrix(x)),
    "coo.npz": lambda path, x: sparse.save_npz(path, sparse.coo_array(x)),
    "dense.mtx": io.mmwrite,
    "sparse.mtx": lambda path, x: io.mmwrite(path, sparse.coo_array(x)),
    "numpy.txt": lambda path, x: np.savetxt(path, x, header="weights"),
    "pandas.csv": lambda path, x: pd.DataFrame(x).to_csv(path),
    "no_index.csv": lambda path, x: pd.DataFrame(x).to_csv(path, index=False),
    "no_header.csv": lambda path, x: pd.DataFrame(x).to_csv(path, header=False),
    "row_names.csv": lambda path, x: label_matrix(x).to_csv(path, header=False),
    "r.csv": lambda path, x: label_matrix(x).to_csv(path, quoting=2),
    "r.txt": lambda path, x: label_matrix(x).to_csv(path, sep=" ", index_label=False),
    "trailing.csv": lambda path, x: np.savetxt(path, x, delimiter=",", newline=",\r\n"),
    "excel.csv": lambda path, x: pd.DataFrame(x).to_csv(
        path, sep=";", decimal=",", header=False, index=False, encoding="utf-8-sig"
    ),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_the_bits_of_from_matrices(tmp_path, name):
    paths = [str(tmp_path / f"{key}_{name}") for key in ("M", "W")]
    for path, matrix in zip(paths, (M, W_IN), strict=True):
        WRITERS[name](path, matrix)
    network, expected = load_network(SPEC, *paths), ml.Reservoir.from_matrices(M, W_IN)
    for key, (_, values) in expected.network.to_variables().items():
        np.testing.assert_array_equal(network.to_variables()[key][1], values)
    assert network.radius == expected.rho == pytest.approx(abs(np.linalg.eigvals(M)).max())
    np.testing.assert_array_equal(load_network(SPEC, input_weights=paths[1]).input_weights, W_IN)
    size = estimate_matrix_size(paths[0], "adjacency")
    assert size.row_count in (6, 7)
    assert size.element_count >= np.count_nonzero(M)


def test_the_matrix_that_is_left_out_is_drawn(tmp_path):
    np.save(adjacency := str(tmp_path / "M.npy"), M)
    np.save(input_weights := str(tmp_path / "W.npy"), W_IN)
    drawn = ml.Reservoir.random(6, 2, 0.5, seed=3).network
    np.testing.assert_array_equal(load_network(SPEC, adjacency).input_weights, drawn.input_weights)
    np.testing.assert_array_equal(load_network(SPEC, None, input_weights).data, drawn.data)
    with pytest.raises(ValueError, match=r"M.npy must have shape \(size, size\) = \(5, 5\), got \(6, 6\)"):
        load_network(NetworkSpec(5, 0.5, 3, 2), adjacency)
    with pytest.raises(ValueError, match=r"W.npy must have shape \(size, variables\) = \(6, 3\)"):
        load_network(NetworkSpec(None, 0.5, 3, 3), adjacency, input_weights)


def test_a_first_row_of_0_and_1_is_a_header_only_if_the_size_says_so(tmp_path):
    (path := tmp_path / "W.csv").write_text("0,1\n1,0\n1,1\n")
    for size in (2, 3):
        network = load_network(NetworkSpec(size, 1, 0, 2), None, str(path))
        assert network.input_weights.tolist() == [[0, 1], [1, 0], [1, 1]][-size:]
    with pytest.raises(ValueError, match="may be a header or weights"):
        load_network(SPEC, None, str(path))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("M.csv", "1,2\n3,nan\n", "line 2.*column 2 must be a finite number, got 'nan'"),
        ("M.csv", "1,,3\n4,5,6\n7,8,9\n", "line 1.*column 2"),
        ("M.csv", "5,2\n4,5,6\n7,8,9\n", "expected 3 cells"),
        ("M.csv", ",b,a\na,1,2\nb,3,4\n", "order of the rows"),
        ("M.csv", "from,to,weight\n" + "0,1,0.5\n" * 5, r"got \(5, 3\)"),
        ("M.mtx", "1 2\n3 4\n", "not a numeric matrix"),
        ("M.mtx", "%%MatrixMarket matrix coordinate real general\n99999 99999 0\n", "at most 20000"),
        ("M.npz", "text", "not a numeric matrix"),
        ("M.npy", "", "not a numeric matrix"),
        ("M.npy", np.array([[print]]), "not a numeric matrix"),
        ("M.npz", np.array([[print]]), "not a numeric matrix"),
        ("M.npy", np.eye(2) * 1j, "adjacency must be an array of real numbers"),
        ("M.npy", np.full((2, 2), np.inf), "adjacency must be finite"),
    ],
)
def test_an_invalid_file_is_refused(tmp_path, name, content, message):
    if isinstance(content, str):
        (tmp_path / name).write_text(content)
    else:
        (np.save if name == "M.npy" else np.savez)(tmp_path / name, content)
    estimate_matrix_size(str(tmp_path / name), "adjacency")
    with pytest.raises(ValueError, match=message):
        load_network(SPEC, str(tmp_path / name))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"density": 0.1}, "density contradicts adjacency"),
        ({"sweep": {"density": [0.1, 0.2]}}, "density contradicts adjacency"),
        ({"sweep": {"size": [5, 6]}}, "sweep.size contradicts adjacency"),
        ({"input_weights": "W.npy", "sweep": {"seed": [1, 2]}}, "sweep.seed draws no matrix"),
        ({"input_weights": "W.npy", "input_noise": 0, "draws": 2}, "draws must be 1, got 2"),
        ({"input_weights": "W.pkl"}, "input_weights must end in .*'W.pkl'"),
        ({"signals": [{"file": "u.csv"}]}, "adjacency needs generated signals"),
        ({"lyapunov": 7}, "lyapunov must be at most the size, 6"),
        ({"precision": "single", "beta": 1e-12}, "with 6 neurons"),
    ],
)
def test_contradicting_keys_are_refused(tmp_path, settings, message):
    def plan_draw(settings):
        fields = {"adjacency": str(tmp_path / "M.npy"), "signals": [{"system": "circle"}], **settings}
        study = validate_config({"defaults": {"size": 50, "density": 0.2}, "experiments": {"own": fields}})
        return DrawBatches("own", study.experiments["own"], 0)

    np.save(tmp_path / "M.npy", M)
    assert plan_draw({}).points[0].network.size is None
    with pytest.raises(ValueError, match=message):
        plan_draw(settings)


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-13), (np.float32, 1e-6)])
def test_an_orthogonal_matrix_needs_no_iteration(monkeypatch, dtype, tolerance):
    Q = np.linalg.qr(np.random.default_rng(0).normal(size=(210, 210)))[0]
    monkeypatch.setattr(radius, "eigs", None)
    reservoir = ml.Reservoir.from_matrices((0.7 * Q).astype(dtype), np.ones((210, 1)))
    assert reservoir.rho == pytest.approx(0.7, rel=tolerance)
    with pytest.raises(TypeError, match="not callable"):
        ml.Reservoir.from_matrices(Q + np.eye(210), np.ones((210, 1)))
