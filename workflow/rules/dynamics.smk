# The trained reservoir as a dynamical system: readout → basins, continuation or floquet, one job for each draw.


rule basins:
    """Find the attractors and their basins from a slice of starts, at each sweep point."""
    input:
        signals=get_draw_signals,
        reservoirs=select_dynamics_inputs("basins", "reservoir"),
        readouts=select_dynamics_inputs("basins", "readout"),
        changed=detect_changes("basins", select_dynamics_settings("basins")),
    output:
        resolve_output("data/{experiment}/basins/{draw}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/basins/{draw}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/basins/{draw}.nc.tsv")
    wildcard_constraints:
        experiment=match_analysed("basins"),
        draw=r"draw(0|[1-9]\d*)",
    group:
        get_draw_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: count_draw_cores("basins")
    resources:
        **estimate_resources("basins"),
    params:
        settings=select_dynamics_settings("basins"),
    script:
        "../scripts/basins.py"


rule continuation:
    """Follow each signal's attractor up and down a swept setting."""
    input:
        signals=get_draw_signals,
        reservoirs=select_dynamics_inputs("continuation", "reservoir"),
        readouts=select_dynamics_inputs("continuation", "readout"),
        changed=detect_changes("continuation", select_dynamics_settings("continuation")),
    output:
        resolve_output("data/{experiment}/continuation/{draw}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/continuation/{draw}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/continuation/{draw}.nc.tsv")
    wildcard_constraints:
        experiment=match_analysed("continuation"),
        draw=r"draw(0|[1-9]\d*)",
    group:
        get_draw_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: count_draw_cores("continuation")
    resources:
        **estimate_resources("continuation"),
    params:
        settings=select_dynamics_settings("continuation"),
    script:
        "../scripts/continuation.py"


rule floquet:
    """Find each signal's periodic orbit and its multipliers, and the ρ at which it loses its stability."""
    input:
        reservoirs=select_dynamics_inputs("floquet", "reservoir"),
        readouts=select_dynamics_inputs("floquet", "readout"),
        changed=detect_changes("floquet", select_dynamics_settings("floquet")),
    output:
        resolve_output("data/{experiment}/floquet/{draw}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/floquet/{draw}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/floquet/{draw}.nc.tsv")
    wildcard_constraints:
        experiment=match_analysed("floquet"),
        draw=r"draw(0|[1-9]\d*)",
    group:
        get_draw_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: count_draw_cores("floquet")
    resources:
        **estimate_resources("floquet"),
    params:
        settings=select_dynamics_settings("floquet"),
    script:
        "../scripts/floquet.py"


rule dynamics_ensemble:
    """Join the draws of one of these stages."""
    input:
        draws=get_dynamics_draws,
        changed=detect_changes("dynamics_ensemble", get_no_settings),
    output:
        resolve_output("data/{experiment}/{stage}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/{stage}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/{stage}.nc.tsv")
    wildcard_constraints:
        experiment=match_analysed("basins", "continuation", "floquet"),
        stage="basins|continuation|floquet",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("dynamics_ensemble")
    resources:
        **estimate_resources("dynamics_ensemble"),
    params:
        settings=get_no_settings,
    script:
        "../scripts/dynamics_ensemble.py"


rule dynamics_figure:
    """Draw an experiment's basins, bifurcation diagram or multipliers."""
    input:
        results=resolve_output("data/{experiment}/{stage}.nc"),
        changed=detect_changes("dynamics_figure", get_figure_settings),
    output:
        report(
            resolve_output("figures/{experiment}.{stage}.{extension}"),
            caption="../report/caption.rst",
            category="Experiments",
        ),
    log:
        resolve_output("data/logs/figures/{experiment}.{stage}.{extension}.log"),
    benchmark:
        resolve_output("data/logs/figures/{experiment}.{stage}.{extension}.tsv")
    wildcard_constraints:
        experiment=match_analysed("basins", "continuation", "floquet"),
        stage="basins|continuation|floquet",
        extension="pdf|svg|png",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("dynamics_figure")
    resources:
        **estimate_resources("dynamics_figure"),
    params:
        settings=get_figure_settings,
        caption=select_caption("figures/{experiment}.{stage}.{extension}"),
    script:
        "../scripts/dynamics_figure.py"
