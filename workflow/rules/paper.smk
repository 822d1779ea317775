# Takes the measures. Makes the statistics, Table 1 and Figures 1-3.


rule statistics:
    """Fit the mixed models, correlate change with frequency, and check the control."""
    input:
        recipe=recipe("paper_statistics"),
        change=rules.change_table.output,
        noise=rules.noise_table.output,
        distortion=rules.distortion_table.output,
    output:
        models=f"{RESULTS}/table1.csv",
        correlations=f"{RESULTS}/correlations.csv",
        validity=f"{RESULTS}/validity.csv",
    log:
        log("statistics"),
    benchmark:
        timing("statistics")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --change {input.change:q} --noise {input.noise:q} "
        "--distortion {input.distortion:q} --models-out {output.models:q} "
        "--correlations-out {output.correlations:q} --validity-out {output.validity:q} "
        "&> {log:q}"


rule table1:
    """Set Table 1 in the paper's layout, beside its published values."""
    input:
        recipe=recipe("table1"),
        models=rules.statistics.output.models,
    output:
        markdown=shown("table1.md", "Outta Control"),
        latex=f"{RESULTS}/table1.tex",
    log:
        log("table1"),
    benchmark:
        timing("table1")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --models {input.models:q} --markdown {output.markdown:q} "
        "--latex {output.latex:q} &> {log:q}"


rule paper_findings:
    """Say in a few sentences what came out."""
    input:
        recipe=recipe("paper_findings"),
        tables=rules.statistics.output,
    output:
        findings=f"{WORK}/findings/2-paper.txt",
    log:
        log("paper_findings"),
    benchmark:
        timing("paper_findings")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --tables {input.tables:q} --out {output:q} &> {log:q}"


rule figure1:
    """Draw change between subsamples against frequency."""
    input:
        recipe=recipe("figure1"),
        table=rules.noise_table.output,
        reseed=rules.reseed.output,
        pool=POOL,
    output:
        figure("figure1", "Outta Control"),
    log:
        log("figure1"),
    benchmark:
        timing("figure1")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --table {input.table:q} --reseed {input.reseed:q} "
        "--pool {input.pool:q} --out {output:q} "
        "&> {log:q}"


rule figure2:
    """Draw the SVD's distortion against frequency."""
    input:
        recipe=recipe("figure2"),
        table=rules.distortion_table.output,
        pool=POOL,
    output:
        figure("figure2", "Outta Control"),
    log:
        log("figure2"),
    benchmark:
        timing("figure2")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --table {input.table:q} --pool {input.pool:q} --out {output:q} "
        "&> {log:q}"


rule figure3:
    """Draw genuine change beside shuffled change."""
    input:
        recipe=recipe("figure3"),
        table=rules.change_table.output,
        plan=PLAN,
    output:
        figure("figure3", "Outta Control"),
    log:
        log("figure3"),
    benchmark:
        timing("figure3")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --table {input.table:q} --plan {input.plan:q} --out {output:q} "
        "&> {log:q}"
