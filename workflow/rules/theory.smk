# Takes the subsamples. Makes the lemmas' table and figure.


rule lemmas:
    """Check each lemma by simulation."""
    input:
        recipe=recipe("lemmas", seed=study.seed),
    output:
        f"{RESULTS}/lemmas.csv",
    log:
        log("lemmas"),
    benchmark:
        timing("lemmas")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(500),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --out {output:q} &> {log:q}"


use rule noise_table as counts_noise with:
    input:
        recipe=recipe("noise_table", "counts", representations=["counts"]),
        totals=expand(
            rules.subsample_pairs.output, representation="counts", share=range(PAIR_SHARES)
        ),
        pool=POOL,
        draw=subsamples("bin")[0],
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/counts_noise.parquet",
    log:
        log("counts_noise"),
    benchmark:
        timing("counts_noise")


rule sampling_theory:
    """Predict each word's change between subsamples from its contexts in the pool."""
    input:
        recipe=recipe("sampling_theory"),
        pool=POOL,
        draw=subsamples("bin")[0],
        noise=rules.counts_noise.output,
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/sampling.parquet",
    log:
        log("sampling_theory"),
    benchmark:
        timing("sampling_theory")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600, 1),
        runtime=needs.minutes(0.1),
    shell:
        "step {input.recipe:q} --pool {input.pool:q} --draw {input.draw:q} "
        "--noise {input.noise:q} --vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"


rule lemmas_figure:
    """Draw predicted against simulated and observed."""
    input:
        recipe=recipe("table_figure", "lemmas", plugins={"figure": "lexshift.report.theory"}),
        tables=rules.lemmas.output + rules.sampling_theory.output,
    output:
        figure("lemmas", "Theory"),
    log:
        log("lemmas_figure"),
    benchmark:
        timing("lemmas_figure")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --tables {input.tables:q} --out {output:q} &> {log:q}"
