# The figures, as PDF and on request as SVG or PNG, and the papers' claims.


rule paper_figure:
    """Draw a figure that the config's `figures` names."""
    input:
        analyses=get_paper_analyses,
        changed=detect_changes("paper_figure", get_paper_figure_settings),
    output:
        report(
            resolve_output("figures/{figure}.{extension}"),
            caption="../report/caption.rst",
            category="The papers' figures",
        ),
    log:
        resolve_output("data/logs/figures/{figure}.{extension}.log"),
    benchmark:
        resolve_output("data/logs/figures/{figure}.{extension}.tsv")
    wildcard_constraints:
        figure=match_names(_study.figures),
        extension="pdf|svg|png",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("paper_figure")
    resources:
        **estimate_resources("paper_figure"),
    params:
        settings=get_paper_figure_settings,
        caption=select_caption("figures/{figure}.{extension}"),
    script:
        "../scripts/paper_figure.py"


rule figure:
    """Draw a continuous experiment's predictions, readout and sweep."""
    input:
        analysis=resolve_output("data/{experiment}/analysis.nc"),
        valid_times=get_valid_time_files,
        changed=detect_changes("figure", get_figure_settings),
    output:
        report(
            resolve_output("figures/{experiment}.{extension}"),
            caption="../report/caption.rst",
            category="Experiments",
        ),
    log:
        resolve_output("data/logs/figures/{experiment}.{extension}.log"),
    benchmark:
        resolve_output("data/logs/figures/{experiment}.{extension}.tsv")
    wildcard_constraints:
        experiment=match_experiments("continuous"),
        extension="pdf|svg|png",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("figure")
    resources:
        **estimate_resources("figure"),
    params:
        settings=get_figure_settings,
        caption=select_caption("figures/{experiment}.{extension}"),
    script:
        "../scripts/figure.py"


rule forecast_figure:
    """Draw a forecast and its test. The tables are inputs, so that no new figure stands beside an old table."""
    input:
        forecast=resolve_output("data/{experiment}/forecast.nc"),
        analysis=get_forecast_analysis,
        tables=get_forecast_tables,
        changed=detect_changes("forecast_figure", get_figure_settings),
    output:
        report(
            resolve_output("figures/{experiment}.{extension}"),
            caption="../report/caption.rst",
            category="Experiments",
        ),
    log:
        resolve_output("data/logs/figures/{experiment}.{extension}.log"),
    benchmark:
        resolve_output("data/logs/figures/{experiment}.{extension}.tsv")
    wildcard_constraints:
        experiment=match_experiments("forecast"),
        extension="pdf|svg|png",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("forecast_figure")
    resources:
        **estimate_resources("forecast_figure"),
    params:
        settings=get_figure_settings,
        caption=select_caption("figures/{experiment}.{extension}"),
    script:
        "../scripts/forecast_figure.py"


rule delay_figure:
    """Draw a delay-line experiment's scores, its memory capacity, or the measured gains."""
    input:
        analysis=resolve_output("data/{experiment}/analysis.nc"),
        changed=detect_changes("delay_figure", get_figure_settings),
    output:
        report(
            resolve_output("figures/{experiment}.{extension}"),
            caption="../report/caption.rst",
            category="Experiments",
        ),
    log:
        resolve_output("data/logs/figures/{experiment}.{extension}.log"),
    benchmark:
        resolve_output("data/logs/figures/{experiment}.{extension}.tsv")
    wildcard_constraints:
        experiment=match_experiments(
            "delay", "delay_narma", "delay_regression", "delay_capacity", "delay_theory"
        ),
        extension="pdf|svg|png",
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("delay_figure")
    resources:
        **estimate_resources("delay_figure"),
    params:
        settings=get_figure_settings,
        caption=select_caption("figures/{experiment}.{extension}"),
    script:
        "../scripts/delay_figure.py"


rule claims:
    """Check each paper's claims against the analyses."""
    input:
        flynn=select_claim_analyses("flynn"),
        dimarco=select_claim_analyses("dimarco"),
        changed=detect_changes("claims", get_no_settings),
    output:
        report(resolve_output("data/claims.csv"), caption="../report/caption.rst", category="Claims"),
    log:
        resolve_output("data/logs/data/claims.csv.log"),
    benchmark:
        resolve_output("data/logs/data/claims.csv.tsv")
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("claims")
    resources:
        **estimate_resources("claims"),
    params:
        settings=get_no_settings,
        caption=select_caption("data/claims.csv"),
    script:
        "../scripts/claims.py"


rule claims_page:
    """Write the claims as Markdown, one table a paper."""
    input:
        claims=resolve_output("data/claims.csv"),
        changed=detect_changes("claims_page", get_no_settings),
    output:
        resolve_output("data/claims.md"),
    log:
        resolve_output("data/logs/data/claims.md.log"),
    benchmark:
        resolve_output("data/logs/data/claims.md.tsv")
    conda:
        "../envs/mirrorlake.yaml"
    threads: reserve_cores("claims_page")
    resources:
        **estimate_resources("claims_page"),
    params:
        settings=get_no_settings,
    script:
        "../scripts/claims_page.py"
