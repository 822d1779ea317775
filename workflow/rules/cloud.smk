# Takes the genuine and shuffled bins. Makes the cloud model's tables and picture.


rule cloud_bin:
    """Find each word's nearest neighbours in one bin, without stop words."""
    input:
        recipe=recipe("cloud_bin", seed=study.seed),
        bin=stage("bin"),
        corpus=CORPUS,
        vocabulary=VOCABULARY,
    output:
        stage("cloud"),
    log:
        log("cloud_bin/{condition}/{key}"),
    benchmark:
        timing("cloud_bin/{condition}/{key}")
    group:
        "bins"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600, 1),
        runtime=needs.minutes(0.3),
    shell:
        "step {input.recipe:q} --name {wildcards.condition}/{wildcards.key} --bin {input.bin:q} "
        "--corpus {input.corpus:q} --vocabulary {input.vocabulary:q} --out {output:q} "
        "&> {log:q}"


rule cloud_table:
    """Compare each word's clouds in consecutive periods."""
    input:
        recipe=recipe("cloud_table"),
        genuine=lambda wildcards: expand(stage("cloud"), condition="genuine", key=periods()),
        shuffle=lambda wildcards: expand(stage("cloud"), condition="shuffle", key=periods()),
        plan=PLAN,
        vocabulary=VOCABULARY,
    output:
        table=f"{RESULTS}/cloud.csv",
        top=f"{RESULTS}/cloud_top.csv",
        findings=f"{WORK}/findings/4-cloud.txt",
    log:
        log("cloud_table"),
    benchmark:
        timing("cloud_table")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --genuine {input.genuine:q} --shuffle {input.shuffle:q} "
        "--plan {input.plan:q} --vocabulary {input.vocabulary:q} --out {output.table:q} "
        "--top-out {output.top:q} --findings {output.findings:q} &> {log:q}"


rule cloud_figure:
    """Draw some words' clouds in two periods."""
    input:
        recipe=recipe("cloud_figure", words=study.cloud.words),
        table=rules.cloud_table.output.table,
    output:
        figure=figure("cloud", "Cloud model"),
        findings=f"{WORK}/findings/5-drawing.txt",
    log:
        log("cloud_figure"),
    benchmark:
        timing("cloud_figure")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --table {input.table:q} --out {output.figure:q} "
        "--findings {output.findings:q} &> {log:q}"
