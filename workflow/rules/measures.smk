# Takes the representations. Makes change, its predictors, and the noise in the subsamples.

# The pairs of subsamples are many, so several jobs share them.
PAIR_SHARES = 4


rule change:
    """Measure change between consecutive bins."""
    input:
        recipe=recipe("change"),
        vectors=lambda wildcards: expand(
            stage(wildcards.representation), condition=wildcards.condition, key=periods()
        ),
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/change/{{condition}}/{{representation}}.npz",
    log:
        log("change/{condition}/{representation}"),
    benchmark:
        timing("change/{condition}/{representation}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(400, 0.3),
        runtime=needs.minutes(0.05),
    shell:
        "step {input.recipe:q} --vectors {input.vectors:q} --vocabulary {input.vocabulary:q} "
        "--out {output:q} &> {log:q}"


rule predictors:
    """Measure frequency, polysemy and prototypicality in one bin."""
    input:
        recipe=recipe("predictors", seed=study.seed),
        bin=stage("bin"),
        ppmi=stage("ppmi"),
        svd=stage("svd"),
        vocabulary=VOCABULARY,
    output:
        stage("predictors"),
    log:
        log("predictors/{condition}/{key}"),
    benchmark:
        timing("predictors/{condition}/{key}")
    group:
        "bins"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(500, 0.5),
        runtime=needs.minutes(0.1),
    shell:
        "step {input.recipe:q} --name {wildcards.condition}/{wildcards.key} --bin {input.bin:q} "
        "--ppmi {input.ppmi:q} --svd {input.svd:q} --vocabulary {input.vocabulary:q} "
        "--out {output:q} &> {log:q}"


rule change_table:
    """Join change to the predictors of the earlier bin."""
    input:
        recipe=recipe("change_table", conditions=COMPARED, representations=study.representations),
        distances=expand(
            rules.change.output, condition=COMPARED, representation=study.representations
        ),
        predictors=lambda wildcards: expand(
            stage("predictors"), condition=COMPARED, key=periods()[:-1]
        ),
        vocabulary=VOCABULARY,
        plan=PLAN,
    output:
        f"{RESULTS}/change.parquet",
    log:
        log("change_table"),
    benchmark:
        timing("change_table")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --distances {input.distances:q} "
        "--predictors {input.predictors:q} --vocabulary {input.vocabulary:q} "
        "--plan {input.plan:q} --out {output:q} &> {log:q}"


rule subsample_pairs:
    """Measure change between pairs of subsamples."""
    input:
        recipe=recipe("subsample_pairs", shares=PAIR_SHARES, depends_on=len(DRAWS)),
        vectors=lambda wildcards: subsamples(wildcards.representation),
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/pairs/{{representation}}/{{share}}.npz",
    log:
        log("subsample_pairs/{representation}/{share}"),
    benchmark:
        timing("subsample_pairs/{representation}/{share}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(500, 0.7),
        runtime=needs.minutes(0.1),
    shell:
        "step {input.recipe:q} --share {wildcards.share} --vectors {input.vectors:q} "
        "--vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"


rule noise_table:
    """Average change over all pairs of subsamples."""
    input:
        recipe=recipe("noise_table", representations=study.representations),
        totals=expand(
            rules.subsample_pairs.output,
            representation=study.representations,
            share=range(PAIR_SHARES),
        ),
        pool=POOL,
        draw=subsamples("bin")[0],
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/noise.parquet",
    log:
        log("noise_table"),
    benchmark:
        timing("noise_table")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --totals {input.totals:q} --pool {input.pool:q} "
        "--draw {input.draw:q} --vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"


rule distortion:
    """Measure how far the SVD moves each PPMI row in the subsamples."""
    input:
        recipe=recipe("distortion", depends_on=len(DRAWS)),
        ppmi=subsamples("ppmi"),
        svd=subsamples("svd"),
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/distortion.npz",
    log:
        log("distortion"),
    benchmark:
        timing("distortion")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(400, 0.2),
        runtime=needs.minutes(0.05),
    shell:
        "step {input.recipe:q} --ppmi {input.ppmi:q} --svd {input.svd:q} "
        "--vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"


rule distortion_table:
    """Average the distortion over the subsamples."""
    input:
        recipe=recipe("noise_table", "distortion", representations=["svd"]),
        totals=rules.distortion.output,
        pool=POOL,
        draw=subsamples("bin")[0],
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/distortion.parquet",
    log:
        log("distortion_table"),
    benchmark:
        timing("distortion_table")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --totals {input.totals:q} --pool {input.pool:q} "
        "--draw {input.draw:q} --vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"


rule reseed:
    """Measure the change that the algorithm alone invents."""
    input:
        recipe=recipe("reseed", representations=study.representations),
        first=[subsamples(name)[0] for name in study.representations],
        second=expand(rules.refit.output, representation=study.representations),
        noise=rules.noise_table.output,
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/reseed.csv",
    log:
        log("reseed"),
    benchmark:
        timing("reseed")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --first {input.first:q} --second {input.second:q} "
        "--noise {input.noise:q} --vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"
