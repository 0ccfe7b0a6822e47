# Publishing and cleaning up. These rules have no output, and so they always run.


rule archive:
    """Pack the targets with their code and data. The last archive stays until the next is complete."""
    input:
        results=get_archived_results,
    log:
        resolve_output("data/logs/archive.log"),
    localrule: True
    conda:
        "../envs/mirrorlake.yaml"
    params:
        snakefile=get_main_snakefile,
    script:
        "../scripts/archive.py"


rule prune:
    """Delete the results that this config no longer makes."""
    log:
        resolve_output("data/logs/prune.log"),
    localrule: True
    conda:
        "../envs/mirrorlake.yaml"
    params:
        summary=describe_pruning,
    message:
        "{params.summary}"
    script:
        "../scripts/prune.py"
