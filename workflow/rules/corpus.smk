# Takes the corpus folder. Makes the periods, their equal samples and the vocabulary.
SAMPLING = "sample_ngrams" if IS_NGRAMS else "sample_documents"
PER_YEAR = study.corpus.per_year if IS_NGRAMS else None
LIBRARIES = libraries()
SAMPLE_RECIPE = recipe(SAMPLING, seed=study.seed)
POOL_RECIPE = recipe(SAMPLING, "pool", seed=study.seed, pool=study.subsamples.pool)


checkpoint plan:
    """Settle the periods, their size and the pool of the subsamples."""
    input:
        recipe=recipe("plan", periods=study.periods, per_year=PER_YEAR),
        corpus=corpus_once_the_executor_is_known,
    output:
        PLAN,
    log:
        log("plan"),
    benchmark:
        timing("plan")
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(200),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --corpus {input.corpus:q} --out {output:q} &> {log:q}"


rule sample:
    """Cut a period down to the size of the smallest, or gather the pool."""
    input:
        recipe=lambda wildcards: POOL_RECIPE if wildcards.sample == "pool" else SAMPLE_RECIPE,
        corpus=CORPUS,
        plan=PLAN,
    output:
        SAMPLE,
    log:
        log("sample/{sample}"),
    benchmark:
        timing("sample/{sample}")
    group:
        "prepare"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(400, 1),
        runtime=needs.minutes(0.1),
    shell:
        "step {input.recipe:q} --sample {wildcards.sample} --corpus {input.corpus:q} "
        "--plan {input.plan:q} --out {output:q} &> {log:q}"


rule vocabulary:
    """Choose the words that get vectors, and those that are analysed."""
    input:
        recipe=recipe("vocabulary", **study.section("vocabulary")),
        corpus=CORPUS,
        samples=period_samples,
    output:
        VOCABULARY,
    log:
        log("vocabulary"),
    benchmark:
        timing("vocabulary")
    group:
        "prepare"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(500),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --corpus {input.corpus:q} --samples {input.samples:q} "
        "--out {output:q} &> {log:q}"


rule corpus_table:
    """Give the account of the corpus."""
    input:
        recipe=recipe("corpus_table", **study.section("vocabulary")),
        corpus=CORPUS,
        plan=PLAN,
        samples=period_samples,
        vocabulary=VOCABULARY,
    output:
        periods=shown("corpus.csv", "Corpus"),
        left_out=f"{RESULTS}/left_out.csv",
        filters=f"{RESULTS}/filters.csv",
        findings=f"{WORK}/findings/1-corpus.txt",
    log:
        log("corpus_table"),
    benchmark:
        timing("corpus_table")
    group:
        "prepare"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(500),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --corpus {input.corpus:q} --plan {input.plan:q} "
        "--samples {input.samples:q} --vocabulary {input.vocabulary:q} "
        "--periods-out {output.periods:q} --left-out {output.left_out:q} "
        "--filters-out {output.filters:q} --findings {output.findings:q} &> {log:q}"


rule facts:
    """Note the libraries, and the settings that followed from the corpus."""
    input:
        recipe=recipe(
            "facts", depends_on=LIBRARIES, libraries=list(LIBRARIES), dimensions=study.dimensions()
        ),
        corpus=CORPUS,
        plan=PLAN,
        pool=POOL,
        vocabulary=VOCABULARY,
    output:
        wiring.facts,
    log:
        log("facts"),
    benchmark:
        timing("facts")
    group:
        "prepare"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(300),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --corpus {input.corpus:q} --plan {input.plan:q} "
        "--pool {input.pool:q} --vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"
