"""The `long_name` of every variable and coordinate in our netCDF files."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import xarray as xr

_COORDINATES = {
    "draw": "seed of the draw",
    "signal": "name of the signal",
    "variable": "name of the variable",
    "time": "time",
    "t": "time, where the points differ in dt",
    "point": "index of the sweep point",
    "rho": "ρ, the spectral radius of M",
    "sigma": "σ, the input strength",
    "gamma": "γ, the decay rate",
    "beta": "β, the regulariser of a continuous reservoir or the input gain of a delay line",
    "alpha": "α, the blending weight of a continuous reservoir or the feedback gain of a delay line",
    "input_shift": "constant that is added to the input",
    "input_noise": "standard deviation of the noise on the input in training",
    "t_listen": "time before the first fitted row",
    "dt": "τ, the time between samples",
    "bin": "centre of the bin of W⁽²⁾",
    "level": "probability of the quantile",
    "shown": "index of the sweep point in the flattened grid",
    "forecaster": "method of the forecast",
    "step": "steps ahead",
    "row": "row of the shown part of the series",
    "output": "name of the output or class",
    "delay": "delay k of the recalled input, in samples",
    "varied": "setting that departs from its default",
    **dict.fromkeys(("f", "shift_f"), "nonlinearity of the node"),
}
_VARIABLES = {
    "adjacency_data": "nonzero elements of M at spectral radius 1, in CSR form",
    "adjacency_indices": "column indices of M in CSR form",
    "adjacency_indptr": "row pointers of M in CSR form",
    "input_weights": "W_in, before the factor σ",
    "u": "signal",
    "u_input": "signal with input noise",
    "samples": "number of samples; NaN follows them",
    "id": "digest of the settings, in format 1",
    "XXt": "upper triangle of XXᵀ in LAPACK's rectangular full packed form",
    "YXt": "YXᵀ; the features are r, r² and the constant",
    **dict.fromkeys(("last_state", "last_states"), "state r at the end of training"),
    "forgets_start": "whether a trajectory from another start joins this one within t_listen",
    "w_linear": "W⁽¹⁾, the readout of r",
    "w_square": "W⁽²⁾, the readout of r²",
    "bias": "constant term of the readout",
    **dict.fromkeys(("u_hat", "prediction"), "û, the closed-loop prediction"),
    "future": "continuation of the signal",
    "lyapunov": "Lyapunov exponents of the closed loop, largest first",
    "system_lyapunov": "Lyapunov exponents of the signal's system, largest first",
    "kaplan_yorke": "Kaplan–Yorke dimension of the closed loop",
    "system_kaplan_yorke": "Kaplan–Yorke dimension of the signal's system",
    "asymmetry": "‖r(t + T/2) + r(t)‖ / ‖r(t)‖, Eq. (29)",
    "distance": "distance between the predicted and the true attractor, relative to its size",
    "valid_time": "time for which the prediction follows the signal",
    "reconstructed": "whether the attractor was reconstructed",
    "outcome": "outcome of the reconstruction test: 0 reconstructed, 1 too short to judge, else the failed check",
    "follows_circle": "whether the prediction meets the published criterion for a circle",
    "too_short": "whether no prediction failed, but one was too short to judge",
    "circle_success": "whether every prediction meets the published criterion for a circle",
    **dict.fromkeys(("multifunctional", "success"), "whether every attractor was reconstructed"),
    "multifunctional_range": "longest interval of the swept setting with every attractor reconstructed",
    "w_square_median": "median magnitude of the elements of W⁽²⁾",
    "w_square_histogram": "histogram of the elements of W⁽²⁾ in the first draw",
    "w_square_quantile": "quantiles of the magnitudes of the elements of W⁽²⁾ in the first draw",
    "shown_dt": "τ at the shown point",
    "rho_s": "ρ_s, at which W⁽²⁾ appears",
    "rho_c": "ρ_c, at which chaos sets in",
    "square_first": "whether ρ_s < ρ_c",
    "series": "measured series",
    "held_out": "forecasts into the held-out rows",
    "lower": "lower bound of the 90 % prediction interval",
    "upper": "upper bound of the 90 % prediction interval",
    "coverage": "coverage, in the second half of the held-out rows, of 90 % intervals from the first half",
    "filled_count": "number of interpolated rows, which are not scored",
    "in_training": "whether the row precedes the held-out rows",
    "error": "held-out root mean square error, in standard deviations of the training part",
    "w_out": "readout for one step ahead",
    "better": "whether the forecast beats all baselines",
    "verdict": "comparison with the baselines",
    "split": "rows of the training and held-out parts, and the scaling, as JSON",
    "labels": "names of the columns and kind of the times, as JSON",
    "csv": "the forecast as CSV text",
    "target": "target output",
    "part": "0 washout, 1 training, 2 validation, 3 test",
    "outputs": "names of the outputs",
    "inputs": "names of the input variables",
    "output_error": "test NRMSE of each output, in the first draw",
    **dict.fromkeys(
        ("diverged", "diverged_inputs"), "number of NARMA inputs that diverged and were replaced"
    ),
    "s": "sequence s(t) of the node",
    "node_count": "N, the number of nodes",
    "feedback_gain": "α of this draw",
    "mask": "mask of the input",
    "masks": "mask of each input variable",
    "mask_length": "K, the steps for each sample",
    "node_bias": "bias of each step of the mask",
    "w": "weights of the nodes",
    "c": "constant term of the output",
    "y": "output on the test part",
    "kept": "number of nodes with a nonzero weight",
    "validation": "validation score: NRMSE or accuracy",
    "test": "test score: NRMSE or accuracy",
    "test_ridge": "test NRMSE of ridge regression",
    "test_least_squares": "test NRMSE of least squares",
    "baseline": "test score of a shift register, or of the nearest neighbour",
    "majority": "test accuracy of the most frequent class",
    "ridge_used": "regulariser that was used",
    "C_d": "distance between the classes",
    "C_v": "variance within the classes",
    "Sep": "separation of the classes",
    "u_class": "class index of the series",
    "confusion": "number of test series by true and predicted class",
    "r": "Pearson correlation of separation and accuracy",
    "r_controlled": "Pearson correlation of separation and accuracy, with all swept settings controlled",
    "capacity": "memory capacity: squared correlation of u(t − k) and its readout, on held-out data",
    "linear_capacity": "memory capacity of the linear, unmasked line with the same N and α",
    "total_capacity": "sum of the memory capacity over the delays",
    "theorem": "bound of Theorem 3.5 on the gain",
    "sharp": "sharp bound on the gain",
    "worst": "gain of the worst pair of inputs found",
    **{
        f"random_{key}": f"{name} gain of random pairs"
        for key, name in (("least", "minimum"), ("most", "maximum"))
    },
    "random": "gain of random pairs",
    "tanh_gap": "x_v(2) − x_u(2), for Fact 4.4",
    "tanh_pair": "inputs that collide under tanh",
    "shift_gap": "largest distance between the states of an input and of its shift",
    "sine_state": "x(4) under sin",
    "sine_pair_input": "last samples of the inputs that collide under sin",
    "sine_pair_state": "last states of the inputs that collide under sin",
    "sine_reach": "largest argument of sin",
    "instant": "ratio of state distance to input distance at one step",
    "window": "ratio of state distance to input distance over all steps",
    "floor_beta": "β of the lower bounds",
}
_SUFFIXES = {
    "max": "largest magnitude",
    "median": "median",
    "range": "minimum and maximum over the draws",
    "rate": "fraction of the draws",
    "low": "lower end of Wilson's 95 % interval",
    "high": "upper end of Wilson's 95 % interval",
    "passed": "fraction of the draws in which it is at most ρ",
    "residual": "difference from the mean over the draws",
    "t": "at each time",
    "found": "minimum found",
    "bound": "lower bound",
}


def get_long_name(name: str, is_coordinate: bool) -> str:
    """Raise a KeyError for a variable that has no description."""
    if is_coordinate or name in _COORDINATES:
        return _COORDINATES.get(name, f"value of {name}")
    if name.startswith("r_at_"):
        return f"{_VARIABLES['r']}, with {name.removeprefix('r_at_')} controlled"
    stem, _, suffix = name.rpartition("_")
    return _VARIABLES.get(name) or f"{_VARIABLES[stem]} ({_SUFFIXES[suffix]})"


def add_long_names(dataset: "xr.Dataset") -> "xr.Dataset":
    for name, variable in dataset.variables.items():
        variable.attrs["long_name"] = get_long_name(str(name), name in dataset.coords)
    return dataset
