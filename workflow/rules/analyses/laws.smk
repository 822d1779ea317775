# Takes the samples and genuine change. Makes the document shuffles and each law's verdict.
from lexshift.analyses.laws import CONTROLS
from lexshift.vectors.laws import LAWS

REPLICATES = range(1, CONTROLS + 1)
REPLICATE = f"{WORK}/replicates/{{stage}}/{BATCH}"
REPLICATE_CHANGE = f"{WORK}/replicates/change/{{representation}}/{BATCH}"

# Laws are numbered in paths, since users name theirs freely. The user's come last.
LAW_BATCHES = {batches.name_of(range(len(LAWS))): None} | {
    str(number): (law.name, 1 if law.sign == "positive" else -1)
    for number, law in enumerate(study.laws, len(LAWS))
}
LAW_RECIPES = {
    batch: recipe("analyses.laws.verdict", batch, seed=study.seed, users_law=law)
    for batch, law in LAW_BATCHES.items()
}
VALUE_RECIPES = {
    str(len(LAWS) + index): recipe(
        "analyses.laws.word_values",
        str(index),
        depends_on=wiring.checksums_of(f"laws.{index}"),
        **law.model_dump(exclude={"sign"}),
    )
    for index, law in enumerate(study.laws)
}


rule document_sizes:
    """Measure each sampled document, or for n-grams each year."""
    input:
        recipe=recipe("analyses.laws.document_sizes"),
        corpus=CORPUS,
        design=DESIGN,
        samples=period_samples,
    output:
        f"{WORK}/replicates/document_sizes.npz",
    group:
        "prepare"
    resources:
        **cost(mb=400, bins=1, minutes_per_million=0.1),
    shell:
        STEP


rule replicate:
    """Take bins of the document shuffles to their vectors and predictors."""
    input:
        recipe=recipe("analyses.laws.replicate", seed=study.seed, vector_settings=VECTOR_SETTINGS),
        samples=period_samples,
        sizes=rules.document_sizes.output,
        vocabulary=VOCABULARY,
    output:
        ppmi=directory(REPLICATE.replace("{stage}", "ppmi")),
        svd=directory(REPLICATE.replace("{stage}", "svd")),
        predictors=directory(REPLICATE.replace("{stage}", "predictors")),
    group:
        "bins"
    resources:
        **cost(mb=600, bins=1, minutes_per_million=0.3),
    shell:
        STEP


rule replicate_change:
    """Measure change between the consecutive bins of document shuffles."""
    input:
        recipe=recipe("analyses.laws.replicate_change"),
        vectors=lambda wildcards: replicated(wildcards.representation),
        vocabulary=VOCABULARY,
    output:
        directory(REPLICATE_CHANGE),
    resources:
        **cost(mb=400, bins=0.3, minutes_per_million=0.05),
    shell:
        STEP


rule law_values:
    """Look up the predictor of a user's law."""
    input:
        recipe=lambda wildcards: VALUE_RECIPES[wildcards.number],
        corpus=CORPUS,
        plan=PLAN,
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/laws/{{number}}/values.npz",
    shell:
        STEP


rule law:
    """Judge the paper's laws, or one of the user's, in genuine text and in the controls."""
    input:
        recipe=lambda wildcards: LAW_RECIPES[wildcards.batch],
        distances=lambda wildcards: [
            CHANGE.format(condition="genuine", representation=wildcards.representation),
            *in_batches(
                REPLICATE_CHANGE,
                of_periods("solving", REPLICATES),
                representation=wildcards.representation,
            ),
        ],
        predictors=by_period("predictors"),
        control_predictors=lambda wildcards: replicated("predictors"),
        values=lambda wildcards: expand(
            rules.law_values.output, number={wildcards.batch} & set(VALUE_RECIPES)
        ),
        sizes=rules.document_sizes.output,
        shuffled=expand(rules.change.output, condition="shuffle", allow_missing=True),
    output:
        directory(f"{WORK}/laws/{{representation}}/{BATCH.replace('.npz', '.json')}"),
    shell:
        STEP


rule laws_table:
    """Gather the verdicts, and last that on the word test's effect."""
    input:
        recipe=recipe("analyses.laws.table", depends_on=len(LAW_BATCHES)),
        verdicts=expand(rules.law.output, representation=["ppmi", "svd"], batch=LAW_BATCHES),
        effect_slope=f"{WORK}/words/effect_slope.json",
        corpus=CORPUS,
        design=DESIGN,
    output:
        table=f"{RESULTS}/laws.csv",
        findings=findings("laws"),
    shell:
        STEP


rule laws_figure:
    """Draw the forest plot."""
    input:
        recipe=recipe("analyses.laws.figure"),
        laws=rules.laws_table.output.table,
    output:
        figure("laws", "Laws"),
    shell:
        STEP


rule laws:
    """Each law's effect beside its effect in shuffled documents."""
    input:
        CORPUS_RESULTS,
        rules.laws_table.output,
        rules.laws_figure.output,
