# Takes all text of the periods. Makes the list of changed words, and the evidence for each.
# Comparison 0 is the headline, early against late; the consecutive pairs follow.
TESTING = {"seed": study.seed, "unit": study.words.unit}


rule word_test:
    """Test every word in one comparison."""
    input:
        **TEXT,
        recipe=recipe("analyses.words.steps.word_test", **TESTING),
    output:
        words=f"{WORK}/words/{{number}}/words.parquet",
        contexts=f"{WORK}/words/{{number}}/contexts.parquet",
        about=f"{WORK}/words/{{number}}/about.json",
    resources:
        **cost(mb=800, bins=1, minutes_per_million=0.2),
    shell:
        STEP


rule quotations:
    """Quote each tested word with the contexts that it lost and gained."""
    input:
        **TEXT,
        recipe=recipe("analyses.words.steps.quotations", **TESTING),
        contexts=rules.word_test.output.contexts,
    output:
        f"{WORK}/words/{{number}}/quotations.parquet",
    resources:
        **cost(mb=800, bins=1, minutes_per_million=0.1),
    shell:
        STEP


rule neighbours:
    """Find each word's nearest neighbours in one period."""
    input:
        recipe=recipe("analyses.words.steps.neighbours"),
        vectors=expand(stage("svd"), condition="genuine", allow_missing=True),
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/neighbours/{{key}}.parquet",
    resources:
        **cost(mb=800, minutes_per_million=0.05),
    shell:
        STEP


rule words_table:
    """List the tested, untested, new and lost words."""
    input:
        recipe=recipe("analyses.words.steps.words_table"),
        words=by_comparison(rules.word_test.output.words),
        about=by_comparison(rules.word_test.output.about),
    output:
        tested=f"{RESULTS}/words.csv",
        untested=f"{RESULTS}/words_untested.csv",
        new=f"{RESULTS}/words_new_and_lost.csv",
        comparisons=f"{RESULTS}/comparisons.csv",
        findings=findings("words"),
    resources:
        **cost(bins=0.2),
    shell:
        STEP


rule evidence:
    """Gather each kind of evidence in one table."""
    input:
        recipe=recipe("analyses.words.steps.join_evidence"),
        about=by_comparison(rules.word_test.output.about),
        contexts=by_comparison(rules.word_test.output.contexts),
        quotations=by_comparison(rules.quotations.output),
        neighbours=lambda wildcards: expand(rules.neighbours.output, key=periods()),
    output:
        contexts=f"{RESULTS}/contexts.parquet",
        quotations=f"{RESULTS}/quotations.parquet",
        neighbours=f"{RESULTS}/neighbours.parquet",
    resources:
        **cost(bins=0.3),
    shell:
        STEP


rule effect_slope:
    """Ask whether the word test's effect falls with frequency: a row for the table of laws."""
    input:
        **TEXT,
        recipe=recipe("analyses.words.steps.effect_slope", **TESTING),
        words=expand(rules.word_test.output.words, number=0),
    output:
        f"{WORK}/words/effect_slope.json",
    resources:
        **cost(mb=1200, bins=1, minutes_per_million=0.3),
    shell:
        STEP


rule words:
    """Which words changed, with the evidence for each."""
    input:
        ACCOUNT,
        rules.words_table.output,
        rules.evidence.output,
        rules.svd_vectors.output,
