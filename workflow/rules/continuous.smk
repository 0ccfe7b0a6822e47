# The reservoir of Flynn et al.: signals, reservoir → listening → readout → prediction → analysis.
# A batch such as draw0-3 is up to eight sweep points of one draw.
# The priorities start the longest jobs first, so that no core is idle for long at the end.


rule signals:
    """Sample the signals: their training part for a batch, and their whole length for a draw such as draw0."""
    input:
        files=get_user_files,
        changed=detect_changes("signals", get_signals_settings),
    output:
        resolve_output("data/{experiment}/signals/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/signals/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/signals/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous"),
        batch=r"draw(0|[1-9]\d*)(-\d+)*",
    priority: 2
    group:
        get_draw_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("signals")
    resources:
        **estimate_resources("signals"),
    params:
        settings=get_signals_settings,
    script:
        "../scripts/signals.py"


rule reservoir:
    """Draw M and W_in, or read the user's own."""
    input:
        adjacency=select_matrix_file("adjacency"),
        input_weights=select_matrix_file("input_weights"),
        changed=detect_changes("reservoir", get_reservoir_settings),
    output:
        resolve_output("data/{experiment}/reservoir/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/reservoir/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/reservoir/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous"),
        batch=r"draw(0|[1-9]\d*)(-\d+)+",
    priority: 2
    group:
        get_draw_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("reservoir")
    resources:
        **estimate_resources("reservoir"),
    params:
        settings=get_reservoir_settings,
    script:
        "../scripts/reservoir.py"


rule listening:
    """Drive Eq. (1) with each signal, and store the sums XXᵀ and YXᵀ and the last state."""
    input:
        signals=get_training_signals,
        reservoir=get_reservoir_file,
        changed=detect_changes("listening", get_listening_settings),
    output:
        resolve_output("data/{experiment}/listening/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/listening/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/listening/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous", where=lambda experiment: experiment.keep_sums),
        batch=r"draw(0|[1-9]\d*)(-\d+)+",
    priority: 1
    group:
        get_batch_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("listening")
    resources:
        **estimate_resources("listening"),
    params:
        settings=get_listening_settings,
    script:
        "../scripts/listening.py"


rule readout:
    """Blend the sums by Eq. (13), and solve the ridge regression of Eq. (5)."""
    input:
        sums=get_listening_files,
        changed=detect_changes("readout", get_readout_settings),
    output:
        resolve_output("data/{experiment}/readout/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/readout/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/readout/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous", where=lambda experiment: experiment.keep_sums),
        batch=r"draw(0|[1-9]\d*)(-\d+)+",
    group:
        get_batch_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("readout")
    resources:
        **estimate_resources("readout"),
    params:
        settings=get_readout_settings,
    script:
        "../scripts/readout.py"


rule fit:
    """Listening and readout in one job that stores no sums, for `keep_sums: false`."""
    input:
        signals=get_training_signals,
        reservoir=get_reservoir_file,
        changed=detect_changes("fit", get_fit_settings),
    output:
        resolve_output("data/{experiment}/readout/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/readout/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/readout/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous", where=lambda experiment: not experiment.keep_sums),
        batch=r"draw(0|[1-9]\d*)(-\d+)+",
    group:
        get_batch_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("fit")
    resources:
        **estimate_resources("fit"),
    params:
        settings=get_fit_settings,
    script:
        "../scripts/fit.py"


rule prediction:
    """Close the loop, Eq. (8), from each signal's last state, and compute its Lyapunov exponents."""
    input:
        readout=resolve_output("data/{experiment}/readout/{batch}.nc"),
        reservoir=get_reservoir_file,
        changed=detect_changes("prediction", get_prediction_settings),
    output:
        resolve_output("data/{experiment}/prediction/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/prediction/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/prediction/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous"),
        batch=r"draw(0|[1-9]\d*)(-\d+)+",
    group:
        get_batch_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("prediction")
    resources:
        **estimate_resources("prediction"),
    params:
        settings=get_prediction_settings,
    script:
        "../scripts/prediction.py"


rule valid_time:
    """Close the loop from many starts after the training, and measure how long each prediction is valid."""
    input:
        reservoir=get_reservoir_file,
        readout=resolve_output("data/{experiment}/readout/{batch}.nc"),
        signals=get_draw_signals,
        spectrum=get_system_spectrum,
        changed=detect_changes("valid_time", get_valid_time_settings),
    output:
        resolve_output("data/{experiment}/valid_time/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/valid_time/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/valid_time/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous", where=lambda experiment: experiment.valid_time),
        batch=r"draw(0|[1-9]\d*)(-\d+)+",
    group:
        get_batch_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("valid_time")
    resources:
        **estimate_resources("valid_time"),
    params:
        settings=get_valid_time_settings,
    script:
        "../scripts/valid_time.py"


rule spectrum:
    """Compute the Lyapunov exponents of the signals' own systems."""
    input:
        files=get_user_files,
        changed=detect_changes("spectrum", get_spectrum_settings),
    output:
        resolve_output("data/{experiment}/spectrum/draw0.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/spectrum/draw0.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/spectrum/draw0.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous"),
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("spectrum")
    resources:
        **estimate_resources("spectrum"),
    params:
        settings=get_spectrum_settings,
    script:
        "../scripts/spectrum.py"


rule analysis:
    """Score one draw's readouts and predictions, on the grid of the sweep."""
    input:
        signals=get_draw_signals,
        readouts=get_readout_files,
        predictions=get_prediction_files,
        spectrum=get_spectrum_file,
        changed=detect_changes("analysis", get_analysis_settings),
    output:
        resolve_output("data/{experiment}/analysis{draw}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/analysis{draw}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/analysis{draw}.nc.tsv")
    wildcard_constraints:
        experiment=match_analyses(),
        draw=r"(/draw(0|[1-9]\d*))?",
    group:
        get_draw_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("analysis")
    resources:
        **estimate_resources("analysis"),
    params:
        settings=get_analysis_settings,
    script:
        "../scripts/analysis.py"


rule ensemble:
    """Join the analyses of several draws, and count their successes."""
    input:
        draws=get_draw_analyses,
        changed=detect_changes("ensemble", get_no_settings),
    output:
        resolve_output("data/{experiment}/analysis.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/analysis.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/analysis.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous", where=lambda experiment: experiment.draws > 1),
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("ensemble")
    resources:
        **estimate_resources("ensemble"),
    params:
        settings=get_no_settings,
    script:
        "../scripts/ensemble.py"
