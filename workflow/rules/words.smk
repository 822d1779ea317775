# Takes all text of the periods. Makes the list of changed words, and the evidence for each.
# Comparison 0 is the headline, early against late; the consecutive pairs follow.
TESTING = {"seed": study.seed, "unit": study.words.unit}


rule word_test:
    """Test every word in one comparison."""
    input:
        recipe=recipe("word_test", **TESTING),
        corpus=CORPUS,
        plan=PLAN,
        samples=compared_samples,
    output:
        words=f"{WORK}/words/{{number}}/words.parquet",
        contexts=f"{WORK}/words/{{number}}/contexts.parquet",
        about=f"{WORK}/words/{{number}}/about.json",
    log:
        log("word_test/{number}"),
    benchmark:
        timing("word_test/{number}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(800, 1),
        runtime=needs.minutes(0.2),
    shell:
        "step {input.recipe:q} --number {wildcards.number} --corpus {input.corpus:q} "
        "--plan {input.plan:q} --samples {input.samples:q} --words-out {output.words:q} "
        "--contexts-out {output.contexts:q} --about-out {output.about:q} &> {log:q}"


rule quotations:
    """Quote each tested word with the contexts that it lost and gained."""
    input:
        recipe=recipe("quotations", language=study.corpus.language, **TESTING),
        corpus=CORPUS,
        plan=PLAN,
        samples=compared_samples,
        contexts=rules.word_test.output.contexts,
    output:
        f"{WORK}/words/{{number}}/quotations.parquet",
    log:
        log("quotations/{number}"),
    benchmark:
        timing("quotations/{number}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(800, 1),
        runtime=needs.minutes(0.1),
    shell:
        "step {input.recipe:q} --number {wildcards.number} --corpus {input.corpus:q} "
        "--plan {input.plan:q} --samples {input.samples:q} --contexts {input.contexts:q} "
        "--out {output:q} &> {log:q}"


rule names:
    """Find the likely names of one period."""
    input:
        recipe=recipe("period_names", language=study.corpus.language),
        corpus=CORPUS,
        plan=PLAN,
    output:
        f"{WORK}/names/{{key}}.npz",
    log:
        log("names/{key}"),
    benchmark:
        timing("names/{key}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --period {wildcards.key} --corpus {input.corpus:q} "
        "--plan {input.plan:q} --out {output:q} &> {log:q}"


rule neighbours:
    """Find each word's nearest neighbours in one period."""
    input:
        recipe=recipe("neighbours"),
        vectors=expand(stage("svd"), condition="genuine", allow_missing=True),
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/neighbours/{{key}}.parquet",
    log:
        log("neighbours/{key}"),
    benchmark:
        timing("neighbours/{key}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(800),
        runtime=needs.minutes(0.05),
    shell:
        "step {input.recipe:q} --period {wildcards.key} --vectors {input.vectors:q} "
        "--vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"


rule words_table:
    """List the tested, untested, new and lost words."""
    input:
        recipe=recipe("words_table"),
        words=lambda wildcards: in_comparisons(rules.word_test.output.words),
        about=lambda wildcards: in_comparisons(rules.word_test.output.about),
        names=lambda wildcards: [] if IS_NGRAMS else expand(rules.names.output, key=periods()),
    output:
        tested=f"{RESULTS}/words.csv",
        untested=f"{RESULTS}/words_untested.csv",
        new=f"{RESULTS}/words_new_and_lost.csv",
        comparisons=f"{RESULTS}/comparisons.csv",
        findings=f"{WORK}/findings/6-words.txt",
    log:
        log("words_table"),
    benchmark:
        timing("words_table")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000, 0.2),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --words {input.words:q} --about {input.about:q} "
        "--names {input.names:q} --tested-out {output.tested:q} "
        "--untested-out {output.untested:q} --new-out {output.new:q} "
        "--comparisons-out {output.comparisons:q} --findings {output.findings:q} &> {log:q}"


rule evidence:
    """Gather one kind of evidence in one table."""
    input:
        recipe=recipe("join_evidence"),
        tables=evidence_tables,
        about=evidence_comparisons,
    output:
        f"{RESULTS}/{{evidence}}.parquet",
    log:
        log("evidence/{evidence}"),
    benchmark:
        timing("evidence/{evidence}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000, 0.3),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --tables {input.tables:q} --about {input.about:q} "
        "--out {output:q} &> {log:q}"
