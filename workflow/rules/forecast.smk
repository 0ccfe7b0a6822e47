# Experiments that read files: settings → forecast → table; and with a sweep or draws, test → analysis.


rule settings:
    """Choose the settings that the config leaves open, from the training rows."""
    input:
        files=get_user_files,
        changed=detect_changes("settings", get_choice_settings),
    output:
        resolve_output("data/{experiment}/settings.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/settings.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/settings.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("forecast"),
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("settings")
    resources:
        **estimate_resources("settings"),
    params:
        settings=get_choice_settings,
    script:
        "../scripts/settings.py"


rule forecast:
    """Test the forecast on the held-out rows, and continue each signal in the units of its source."""
    input:
        files=get_user_files,
        settings=resolve_output("data/{experiment}/settings.nc"),
        changed=detect_changes("forecast", get_forecast_settings),
    output:
        resolve_output("data/{experiment}/forecast.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/forecast.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/forecast.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("forecast"),
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("forecast")
    resources:
        **estimate_resources("forecast"),
    params:
        settings=get_forecast_settings,
    script:
        "../scripts/forecast.py"


rule forecast_table:
    """Write one file's continuation as CSV."""
    input:
        forecast=resolve_output("data/{experiment}/forecast.nc"),
        changed=detect_changes("forecast_table", get_table_settings),
    output:
        report(
            resolve_output("data/{experiment}/forecast{suffix}.csv"),
            caption="../report/caption.rst",
            category="Experiments",
        ),
    log:
        resolve_output("data/logs/data/{experiment}/forecast{suffix}.csv.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/forecast{suffix}.csv.tsv")
    wildcard_constraints:
        experiment=match_experiments("forecast"),
        suffix=r"(-\d+)?",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("forecast_table")
    resources:
        **estimate_resources("forecast_table"),
    params:
        settings=get_table_settings,
        caption=select_caption("data/{experiment}/forecast{suffix}.csv"),
    script:
        "../scripts/forecast_table.py"


rule forecast_test:
    """Compute the held-out errors at each sweep point of a batch."""
    input:
        files=get_user_files,
        settings=resolve_output("data/{experiment}/settings.nc"),
        changed=detect_changes("forecast_test", get_forecast_test_settings),
    output:
        resolve_output("data/{experiment}/prediction/{batch}.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/prediction/{batch}.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/prediction/{batch}.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("forecast", where=has_many_points),
        batch=r"draw(0|[1-9]\d*)(-\d+)+",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("forecast_test")
    resources:
        **estimate_resources("forecast_test"),
    params:
        settings=get_forecast_test_settings,
    script:
        "../scripts/forecast_test.py"


rule forecast_analysis:
    """Gather the held-out errors of all draws, on the grid of the sweep."""
    input:
        tests=get_forecast_tests,
        changed=detect_changes("forecast_analysis", get_forecast_analysis_settings),
    output:
        resolve_output("data/{experiment}/analysis.nc"),
    log:
        resolve_output("data/logs/data/{experiment}/analysis.nc.log"),
    benchmark:
        resolve_output("data/logs/data/{experiment}/analysis.nc.tsv")
    wildcard_constraints:
        experiment=match_experiments("forecast", where=has_many_points),
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("forecast_analysis")
    resources:
        **estimate_resources("forecast_analysis"),
    params:
        settings=get_forecast_analysis_settings,
    script:
        "../scripts/forecast_analysis.py"
