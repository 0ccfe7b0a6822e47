rule mine:
    input:
        resolve_output("data/wave.csv"),
    output:
        resolve_output("figures/mine.pdf"),
    script:
        "../scripts/figure.py"
