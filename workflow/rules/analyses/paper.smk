# Takes change and its predictors. Makes the statistics, Table 1 and Figures 1-3.


rule distortion:
    """Measure how far the SVD moves each PPMI row in the subsamples."""
    input:
        **POOL_FILES,
        recipe=recipe("analyses.paper.distortion", depends_on=study.subsamples.count),
        ppmi=subsamples("ppmi"),
        svd=subsamples("svd"),
    output:
        f"{RESULTS}/distortion.parquet",
    resources:
        **cost(mb=500, bins=0.2, minutes_per_million=0.05),
    shell:
        STEP


rule refit:
    """Represent the first subsample again, with another seed."""
    input:
        recipe=lambda wildcards: VECTOR_RECIPES[wildcards.representation],
        source=lambda wildcards: first_subsample(
            registry.REPRESENTATIONS[wildcards.representation].made_from
        ),
        bin=first_subsample("bin"),
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/refit/{{representation}}.npz",
    group:
        "bins"
    resources:
        **cost(mb=600, bins=1, minutes_per_million=0.3),
    shell:
        STEP


rule reseed:
    """Measure the change that the algorithm alone invents."""
    input:
        recipe=recipe("analyses.paper.reseed", representations=study.representations),
        subsamples=[first_subsample(name) for name in study.representations],
        refits=expand(rules.refit.output, representation=study.representations),
        noise=rules.noise_table.output,
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/reseed.csv",
    shell:
        STEP


rule statistics:
    """Fit the mixed models of Table 1, correlate change with frequency, and check the control."""
    input:
        recipe=recipe("analyses.paper.statistics"),
        change=rules.change_table.output,
        noise=rules.noise_table.output,
        distortion=rules.distortion.output,
    output:
        models=f"{RESULTS}/table1.csv",
        correlations=f"{RESULTS}/correlations.csv",
        validity=f"{RESULTS}/validity.csv",
        markdown=shown("table1.md", "Outta Control"),
        latex=f"{RESULTS}/table1.tex",
        findings=findings("paper"),
    shell:
        STEP


rule figure1:
    """Draw change between subsamples against frequency."""
    input:
        recipe=recipe("analyses.paper.figures.figure1"),
        noise=rules.noise_table.output,
        reseed=rules.reseed.output,
        pool=POOL,
    output:
        figure("figure1", "Outta Control"),
    shell:
        STEP


rule figure2:
    """Draw the SVD's distortion against frequency."""
    input:
        recipe=recipe("analyses.paper.figures.figure2"),
        distortion=rules.distortion.output,
        pool=POOL,
    output:
        figure("figure2", "Outta Control"),
    shell:
        STEP


rule figure3:
    """Draw genuine change beside shuffled change."""
    input:
        recipe=recipe("analyses.paper.figures.figure3"),
        change=rules.change_table.output,
        plan=PLAN,
    output:
        figure("figure3", "Outta Control"),
    shell:
        STEP


rule paper:
    """Table 1 and Figures 1-3 of "Outta Control"."""
    input:
        CORPUS_RESULTS,
        rules.statistics.output,
        rules.figure1.output + rules.figure2.output + rules.figure3.output,
