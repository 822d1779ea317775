# Takes the text of the headline comparison. Makes the word test's false positives and power.
TRIALS = range(10)


rule calibration_trial:
    """Split the units at random, with and without planted changes."""
    input:
        recipe=recipe("calibration_trial", **TESTING),
        corpus=CORPUS,
        plan=PLAN,
        samples=compared_samples,
    output:
        nulls=f"{WORK}/calibration/{{number}}-nulls.parquet",
        planted=f"{WORK}/calibration/{{number}}-planted.parquet",
    log:
        log("calibration_trial/{number}"),
    benchmark:
        timing("calibration_trial/{number}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1200, 1),
        runtime=needs.minutes(0.5),
    shell:
        "step {input.recipe:q} --number {wildcards.number} --corpus {input.corpus:q} "
        "--plan {input.plan:q} --samples {input.samples:q} --nulls-out {output.nulls:q} "
        "--planted-out {output.planted:q} &> {log:q}"


rule calibration_table:
    """Sum up the trials."""
    input:
        recipe=recipe("calibration_table"),
        nulls=expand(rules.calibration_trial.output.nulls, number=TRIALS),
        planted=expand(rules.calibration_trial.output.planted, number=TRIALS),
    output:
        table=f"{RESULTS}/calibration.csv",
        findings=f"{WORK}/findings/7-calibration.txt",
    log:
        log("calibration_table"),
    benchmark:
        timing("calibration_table")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --nulls {input.nulls:q} --planted {input.planted:q} "
        "--out {output.table:q} --findings {output.findings:q} &> {log:q}"


rule calibration_figure:
    """Draw false positives and power."""
    input:
        recipe=recipe("table_figure", "calibration", plugins={"figure": "lexshift.report.power"}),
        tables=rules.calibration_table.output.table,
    output:
        figure("calibration", "Words"),
    log:
        log("calibration_figure"),
    benchmark:
        timing("calibration_figure")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --tables {input.tables:q} --out {output:q} &> {log:q}"
