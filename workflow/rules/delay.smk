# DiMarco's delay line: signals → listening → readout → analysis. A batch is a block of draws and sweep points.


rule delay_signals:
    """Draw NARMA-10, read a regression's files, or read or generate the series of a classification."""
    input:
        files=get_user_files,
        changed=detect_changes("delay_signals", select_delay_settings("signals")),
    output:
        resolve_output("data/{experiment}/signals/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/signals/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/signals/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("delay", "delay_narma", "delay_regression"),
        batch=r"\d+(-\d+)*",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("delay_signals")
    resources:
        **estimate_resources("delay_signals"),
    params:
        settings=select_delay_settings("signals"),
    script:
        "../scripts/delay_signals.py"


rule delay_listening:
    """Drive each line, and store its sequence s, from which all its states follow."""
    input:
        signals=select_delay_input("listening", "signals"),
        changed=detect_changes("delay_listening", select_delay_settings("listening")),
    output:
        resolve_output("data/{experiment}/listening/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/listening/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/listening/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("delay", "delay_narma", "delay_regression"),
        batch=r"\d+(-\d+)*",
    group:
        get_batch_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("delay_listening")
    resources:
        **estimate_resources("delay_listening"),
    params:
        settings=select_delay_settings("listening"),
    script:
        "../scripts/delay_listening.py"


rule delay_readout:
    """Train each line's weights, and score its output on the test part."""
    input:
        signals=select_delay_input("readout", "signals"),
        sequences=select_delay_input("readout", "listening"),
        changed=detect_changes("delay_readout", select_delay_settings("readout")),
    output:
        resolve_output("data/{experiment}/readout/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/readout/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/readout/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("delay", "delay_narma", "delay_regression"),
        batch=r"\d+(-\d+)*",
    group:
        get_batch_group
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("delay_readout")
    resources:
        **estimate_resources("delay_readout"),
    params:
        settings=select_delay_settings("readout"),
    script:
        "../scripts/delay_readout.py"


rule delay_analysis:
    """Gather the scores of all lines, and the details of the best one."""
    input:
        signals=select_delay_files("signals"),
        readouts=select_delay_files("readout"),
        changed=detect_changes("delay_analysis", get_delay_analysis_settings),
    output:
        resolve_output("data/{experiment}/analysis.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/analysis.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/analysis.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("delay", "delay_narma", "delay_regression"),
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("delay_analysis")
    resources:
        **estimate_resources("delay_analysis"),
    params:
        settings=get_delay_analysis_settings,
    script:
        "../scripts/delay_analysis.py"


rule delay_capacity:
    """Measure each line's memory capacity by delay."""
    input:
        changed=detect_changes("delay_capacity", select_delay_settings("capacity")),
    output:
        resolve_output("data/{experiment}/capacity/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/capacity/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/capacity/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("delay_capacity"),
        batch=r"\d+(-\d+)*",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("delay_capacity")
    resources:
        **estimate_resources("delay_capacity"),
    params:
        settings=select_delay_settings("capacity"),
    script:
        "../scripts/delay_capacity.py"


rule delay_capacity_analysis:
    """Gather the memory capacities of all lines."""
    input:
        capacities=select_delay_files("capacity"),
        changed=detect_changes("delay_capacity_analysis", get_capacity_analysis_settings),
    output:
        resolve_output("data/{experiment}/analysis.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/analysis.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/analysis.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("delay_capacity"),
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("delay_capacity_analysis")
    resources:
        **estimate_resources("delay_capacity_analysis"),
    params:
        settings=get_capacity_analysis_settings,
    script:
        "../scripts/delay_capacity_analysis.py"


rule delay_theory:
    """Measure the line's gains against their bounds, and its colliding states."""
    input:
        changed=detect_changes("delay_theory", get_theory_settings),
    output:
        resolve_output("data/{experiment}/analysis.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/analysis.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/analysis.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("delay_theory"),
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("delay_theory")
    resources:
        **estimate_resources("delay_theory"),
    params:
        settings=get_theory_settings,
    script:
        "../scripts/delay_theory.py"
