# Takes the subsamples. Makes the lemmas' table and figure.


rule lemmas:
    """Check each lemma by simulation."""
    input:
        recipe=recipe("analyses.theory.simulation", seed=study.seed),
    output:
        f"{RESULTS}/lemmas.csv",
    shell:
        STEP


rule sampling_theory:
    """Predict each word's change between subsamples from its contexts in the pool."""
    input:
        **POOL_FILES,
        recipe=recipe("analyses.theory.sampling"),
        totals=pair_totals("counts"),
    output:
        f"{RESULTS}/sampling.parquet",
    resources:
        **cost(mb=600, bins=1, minutes_per_million=0.1, of="pool"),
    shell:
        STEP


rule lemmas_figure:
    """Draw predicted against simulated and observed."""
    input:
        recipe=recipe("analyses.theory.figure"),
        lemmas=rules.lemmas.output,
        sampling=rules.sampling_theory.output,
    output:
        figure("lemmas", "Theory"),
    shell:
        STEP


rule theory:
    """The paper's lemmas against simulation, and against this corpus."""
    input:
        CORPUS_RESULTS,
        rules.lemmas.output,
        rules.lemmas_figure.output,
