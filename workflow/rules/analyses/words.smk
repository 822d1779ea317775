# Takes all text of the periods. Makes the list of changed words, and the evidence for each.
# Comparison 0 is the headline, early against late; the consecutive pairs follow.
WORD_TEST_SETTINGS = {"seed": study.seed, "unit": study.words.unit}


rule word_test:
    """Test every word in one comparison, and gather the evidence."""
    input:
        **TEXT_FILES,
        recipe=recipe("analyses.words.word_test", **WORD_TEST_SETTINGS),
    output:
        words=f"{WORK}/words/{{comparison}}/words.parquet",
        contexts=f"{WORK}/words/{{comparison}}/contexts.parquet",
        quotations=f"{WORK}/words/{{comparison}}/quotations.parquet",
        about=f"{WORK}/words/{{comparison}}/about.json",
    resources:
        **cost(mb=800, bins=1, minutes_per_million=0.3),
    shell:
        STEP


rule neighbours:
    """Find each word's nearest neighbours in each period."""
    input:
        recipe=recipe("analyses.words.neighbours"),
        vectors=by_period("svd"),
        plan=PLAN,
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/neighbours.parquet",
    resources:
        **cost(bins=0.3, minutes_per_million=0.5),
    shell:
        STEP


rule words_table:
    """List the tested, untested, new and lost words, and join the evidence."""
    input:
        **{name: by_comparison(file) for name, file in rules.word_test.output.items()},
        recipe=recipe("analyses.words.tables"),
    output:
        tested=f"{RESULTS}/words.csv",
        untested=f"{RESULTS}/words_untested.csv",
        new=f"{RESULTS}/words_new_and_lost.csv",
        comparisons=f"{RESULTS}/comparisons.csv",
        contexts=f"{RESULTS}/contexts.parquet",
        quotations=f"{RESULTS}/quotations.parquet",
        findings=findings("words"),
    resources:
        **cost(bins=0.5),
    shell:
        STEP


rule effect_slope:
    """Ask whether the word test's effect falls with frequency: a row for the table of laws."""
    input:
        **TEXT_FILES,
        recipe=recipe("analyses.words.effect_slope", **WORD_TEST_SETTINGS),
        words=expand(rules.word_test.output.words, comparison=0),
    output:
        f"{WORK}/words/effect_slope.json",
    resources:
        **cost(mb=1200, bins=1, minutes_per_million=0.3),
    shell:
        STEP


rule words:
    """Which words changed, with the evidence for each."""
    input:
        CORPUS_RESULTS,
        rules.words_table.output,
        rules.neighbours.output,
        rules.svd_vectors.output,
