# Takes the vectors. Makes change between periods, change between subsamples, and aligned vectors.

# The pairs of subsamples are many, so several jobs share them.
PAIR_SHARES = 4
PAIR_TOTALS = f"{WORK}/pairs/{{representation}}/{BATCH}"
POOL_FILES = {"pool": POOL, "draw": first_subsample("bin"), "vocabulary": VOCABULARY}
CHANGE = f"{WORK}/change/{{condition}}/{{representation}}.npz"
DENSE = list(study.dimensions())


rule change:
    """Measure change between consecutive bins."""
    input:
        recipe=recipe("steps.vectors.change"),
        vectors=lambda wildcards: batches_of(wildcards.representation, wildcards.condition),
        vocabulary=VOCABULARY,
    output:
        CHANGE,
    resources:
        **cost(mb=400, bins=0.3, minutes_per_million=0.05),
    shell:
        STEP


for name, measure in registry.MEASURES.items():

    rule:
        """Measure change in a further way, from all periods at once."""
        name:
            name
        input:
            recipe=recipe(
                "steps.vectors.measure",
                name,
                {"method": measure.module},
                seed=study.seed,
                **(study.section("sgns") if measure.made_from == "bin" else {}),
            ),
            sources=lambda wildcards, stage=measure.made_from: batches_of(
                stage, wildcards.condition
            ),
            vocabulary=VOCABULARY,
        output:
            CHANGE.replace("{representation}", name),
        resources:
            **cost(mb=1000, bins=3, minutes=15, minutes_per_million=3),
        shell:
            STEP


rule change_table:
    """Join change to the predictors of the earlier bin."""
    input:
        recipe=recipe(
            "steps.vectors.change_table",
            representations=study.representations + study.measures,
        ),
        distances=expand(
            CHANGE, condition=COMPARED, representation=study.representations + study.measures
        ),
        predictors=by_period("predictors", conditions=COMPARED),
        vocabulary=VOCABULARY,
        plan=PLAN,
    output:
        f"{RESULTS}/change.parquet",
    shell:
        STEP


rule subsample_pairs:
    """Measure change between pairs of subsamples."""
    input:
        recipe=recipe(
            "steps.vectors.subsample_pairs", shares=PAIR_SHARES, depends_on=study.subsamples.count
        ),
        vectors=lambda wildcards: subsamples(wildcards.representation),
        pool=POOL,
        draws=first_subsample("bin"),
        vocabulary=VOCABULARY,
    output:
        directory(PAIR_TOTALS),
    resources:
        **cost(mb=500, bins=study.subsamples.count / 18, minutes_per_million=1, of="draw"),
    shell:
        STEP


rule noise_table:
    """Average change over all pairs of subsamples."""
    input:
        **POOL_FILES,
        recipe=recipe("steps.vectors.noise_table", representations=study.representations),
        totals=pair_totals(*study.representations),
    output:
        f"{RESULTS}/noise.parquet",
    shell:
        STEP


rule vectors:
    """Align the genuine periods' vectors, for notebooks."""
    input:
        recipe=recipe("steps.vectors.aligned_vectors", representations=DENSE),
        vectors=by_period(*DENSE),
        plan=PLAN,
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/vectors.parquet",
    resources:
        **cost(mb=600, bins=0.1),
    shell:
        STEP


use rule vectors as svd_vectors with:
    input:
        recipe=recipe("steps.vectors.aligned_vectors", "svd", representations=["svd"]),
        vectors=by_period("svd"),
        plan=PLAN,
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/svd_vectors.parquet",
