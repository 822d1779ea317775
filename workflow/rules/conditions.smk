# Takes the samples. Makes the bins of every condition.
OWN_SETTINGS = {"subsample": {"size": study.subsamples.size}}
BIN_RECIPES = {
    name: recipe(
        "make_bin",
        name,
        plugins={"condition": condition.module},
        seed=study.seed,
        **OWN_SETTINGS.get(name, {}),
    )
    for name, condition in registry.CONDITIONS.items()
}


rule bin:
    """Make one period of one condition, or one subsample."""
    input:
        recipe=lambda wildcards: BIN_RECIPES[wildcards.condition],
        samples=samples_of_bin,
        vocabulary=VOCABULARY,
    output:
        stage("bin"),
    log:
        log("bin/{condition}/{key}"),
    benchmark:
        timing("bin/{condition}/{key}")
    group:
        "bins"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(400, 1),
        runtime=needs.minutes(0.1),
    shell:
        "step {input.recipe:q} --key {wildcards.key} --samples {input.samples:q} "
        "--vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"
