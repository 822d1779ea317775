# Takes every measure of change, and people's ratings. Makes their agreement.
complete_rules(group=MEASURES_GROUP)
EVALUATED = [*study.representations, *study.measures]


rule evaluation_table:
    """Hold each measure against the ratings."""
    input:
        recipe=recipe(
            "analyses.evaluation.table",
            depends_on=[RATINGS_CHECKSUMS, wiring.checksums_of("evaluation")],
            seed=study.seed,
            names=EVALUATED,
            own=study.section("evaluation")["measures"],
            **RATINGS,
        ),
        corpus=corpus_if_it_is_rated,
        plan=PLAN,
        vocabulary=VOCABULARY,
        words=expand(rules.word_test.output.words, batch=0),
        meanings=[rules.senses_table.output.meanings] * ("senses" in study.analyses()),
        distances=[
            CHANGE.format(condition=c, representation=n) for n in EVALUATED for c in COMPARED
        ],
        cloud=f"{RESULTS}/cloud.csv",
    output:
        table=f"{RESULTS}/evaluation.csv",
        findings=findings("evaluation"),
    shell:
        STEP


rule evaluation_figure:
    """Draw all measures' agreement."""
    input:
        recipe=recipe("analyses.evaluation.figure"),
        evaluation=rules.evaluation_table.output.table,
    output:
        figure("evaluation", "Ratings"),
    shell:
        STEP


rule evaluation:
    """How well each measure agrees with people's ratings."""
    input:
        CORPUS_RESULTS,
        rules.evaluation_table.output,
        rules.evaluation_figure.output,


rule export_periods:
    """Write the genuine and the shuffled periods as plain text."""
    input:
        recipe=recipe("analyses.evaluation.export", seed=study.seed),
        corpus=CORPUS,
        plan=PLAN,
        samples=period_samples,
    output:
        f"{RESULTS}/periods.zip",
    resources:
        **cost(bins=1, minutes=20, minutes_per_million=2),
    shell:
        STEP


rule export:
    """The text for a measure of your own."""
    input:
        CORPUS_RESULTS,
        rules.export_periods.output,


complete_rules(group=LAST_GROUP)
