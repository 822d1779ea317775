# Takes a bin. Makes its counts, PPMI, SVD and SGNS vectors: one rule for each.
REPRESENTING = {
    name: recipe(
        "represent",
        name,
        plugins={"representation": representation.module},
        seed=study.seed,
        **study.section(name),
    )
    for name, representation in registry.REPRESENTATIONS.items()
}

for name, representation in registry.REPRESENTATIONS.items():

    rule:
        """Represent the words of one bin."""
        name:
            name
        input:
            recipe=REPRESENTING[name],
            source=stage(representation.made_from),
            bin=stage("bin"),
            vocabulary=VOCABULARY,
        output:
            stage(name),
        log:
            log(f"{name}/{{condition}}/{{key}}"),
        benchmark:
            timing(f"{name}/{{condition}}/{{key}}")
        group:
            "bins"
        conda:
            ENVIRONMENT
        resources:
            mem_mb=needs.memory(600, 1),
            runtime=needs.minutes(0.3),
        shell:
            "step {input.recipe:q} --name {wildcards.condition}/{wildcards.key} "
            "--source {input.source:q} --bin {input.bin:q} --vocabulary {input.vocabulary:q} "
            "--out {output:q} &> {log:q}"


rule refit:
    """Represent the first subsample again, with another seed."""
    input:
        recipe=lambda wildcards: REPRESENTING[wildcards.representation],
        source=lambda wildcards: subsamples(
            registry.REPRESENTATIONS[wildcards.representation].made_from
        )[0],
        bin=subsamples("bin")[0],
        vocabulary=VOCABULARY,
    output:
        f"{WORK}/refit/{{representation}}.npz",
    log:
        log("refit/{representation}"),
    benchmark:
        timing("refit/{representation}")
    group:
        "bins"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600, 1),
        runtime=needs.minutes(0.3),
    shell:
        "step {input.recipe:q} --name reseed --source {input.source:q} --bin {input.bin:q} "
        "--vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"
