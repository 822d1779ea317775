# Takes the samples and the genuine measures. Makes the document shuffles and each law's verdict.
REPLICATES = range(1, 6)
LAW_REPRESENTATIONS = ["ppmi", "svd"]
REPLICATE = f"{WORK}/documents/{{replicate}}/{{position}}-{{stage}}.npz"

# Laws are numbered in paths, since users name theirs freely.
TRIAL_RECIPES = [
    recipe("law", name, seed=study.seed, name=name, sign=None) for name in registry.LAWS
]
VALUE_RECIPES = {}
for index, own in enumerate(study.laws):
    VALUE_RECIPES[len(TRIAL_RECIPES)] = recipe(
        "law_values",
        str(index),
        depends_on=wiring.checksums_of(f"laws.{index}"),
        **own.model_dump(exclude={"sign"}),
    )
    TRIAL_RECIPES.append(
        recipe(
            "law",
            str(index),
            seed=study.seed,
            name=own.name,
            sign=1 if own.sign == "positive" else -1,
        )
    )


rule units:
    """Measure each sampled document or year."""
    input:
        recipe=recipe("units"),
        samples=period_samples,
    output:
        f"{WORK}/documents/units.npz",
    log:
        log("units"),
    benchmark:
        timing("units")
    group:
        "prepare"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(400, 1),
        runtime=needs.minutes(0.1),
    shell:
        "step {input.recipe:q} --samples {input.samples:q} --out {output:q} &> {log:q}"


rule replicate:
    """Take one bin of one document shuffle to its vectors and predictors."""
    input:
        recipe=recipe("replicate", seed=study.seed, dimensions=study.svd.dimensions),
        samples=period_samples,
        units=rules.units.output,
        vocabulary=VOCABULARY,
    output:
        ppmi=REPLICATE.replace("{stage}", "ppmi"),
        svd=REPLICATE.replace("{stage}", "svd"),
        predictors=REPLICATE.replace("{stage}", "predictors"),
    log:
        log("replicate/{replicate}/{position}"),
    benchmark:
        timing("replicate/{replicate}/{position}")
    group:
        "bins"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600, 1),
        runtime=needs.minutes(0.3),
    shell:
        "step {input.recipe:q} --replicate {wildcards.replicate} "
        "--position {wildcards.position} --samples {input.samples:q} --units {input.units:q} "
        "--vocabulary {input.vocabulary:q} --ppmi-out {output.ppmi:q} --svd-out {output.svd:q} "
        "--predictors-out {output.predictors:q} &> {log:q}"


use rule change as replicate_change with:
    input:
        recipe=recipe("change", "replicate"),
        vectors=lambda wildcards: replicate_files(
            wildcards.representation, wildcards.replicate, len(periods())
        ),
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/documents/{{replicate}}/change/{{representation}}.npz",
    log:
        log("replicate_change/{replicate}/{representation}"),
    benchmark:
        timing("replicate_change/{replicate}/{representation}")


rule law_values:
    """Look up the predictor of a user's law."""
    input:
        recipe=lambda wildcards: VALUE_RECIPES[int(wildcards.number)],
        corpus=CORPUS,
        plan=PLAN,
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/laws/{{number}}/values.npz",
    log:
        log("law_values/{number}"),
    benchmark:
        timing("law_values/{number}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --corpus {input.corpus:q} --plan {input.plan:q} "
        "--vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"


rule law:
    """Fit one law in genuine text and in the controls, and give its verdict."""
    input:
        recipe=lambda wildcards: TRIAL_RECIPES[int(wildcards.number)],
        distances=expand(rules.change.output, condition="genuine", allow_missing=True)
        + expand(rules.replicate_change.output, replicate=REPLICATES, allow_missing=True),
        predictors=predictors_of_all_conditions,
        own=values_of_law,
        units=rules.units.output,
    output:
        f"{WORK}/laws/{{number}}/{{representation}}.json",
    log:
        log("law/{number}/{representation}"),
    benchmark:
        timing("law/{number}/{representation}")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1000),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --representation {wildcards.representation} "
        "--distances {input.distances:q} --predictors {input.predictors:q} "
        "--values {input.own:q} --units {input.units:q} --out {output:q} &> {log:q}"


rule effect_slope:
    """Ask whether the word test's effect falls with frequency more than planted changes do."""
    input:
        recipe=recipe("effect_slope", **TESTING),
        corpus=CORPUS,
        plan=PLAN,
        samples=compared_samples,
        words=expand(rules.word_test.output.words, number=0),
    output:
        f"{WORK}/laws/effect_slope.json",
    log:
        log("effect_slope"),
    benchmark:
        timing("effect_slope")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1200, 1),
        runtime=needs.minutes(0.3),
    shell:
        "step {input.recipe:q} --corpus {input.corpus:q} --plan {input.plan:q} "
        "--samples {input.samples:q} --words {input.words:q} --out {output:q} &> {log:q}"


rule laws_table:
    """Gather the verdicts."""
    input:
        recipe=recipe(
            "laws_table",
            control="years" if IS_NGRAMS else "documents",
            depends_on=len(TRIAL_RECIPES),
        ),
        trials=expand(
            rules.law.output, number=range(len(TRIAL_RECIPES)), representation=LAW_REPRESENTATIONS
        ),
        effect=rules.effect_slope.output,
    output:
        table=f"{RESULTS}/laws.csv",
        findings=f"{WORK}/findings/3-laws.txt",
    log:
        log("laws_table"),
    benchmark:
        timing("laws_table")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(500),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --trials {input.trials:q} {input.effect:q} "
        "--out {output.table:q} "
        "--findings {output.findings:q} &> {log:q}"


rule laws_figure:
    """Draw the forest plot."""
    input:
        recipe=recipe("table_figure", "laws", plugins={"figure": "lexshift.report.forest"}),
        tables=rules.laws_table.output.table,
    output:
        figure("laws", "Laws"),
    log:
        log("laws_figure"),
    benchmark:
        timing("laws_figure")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --tables {input.tables:q} --out {output:q} &> {log:q}"
