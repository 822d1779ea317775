# Takes a bin. Makes its counts, PPMI, SVD and SGNS vectors: one rule for each.
for name, representation in registry.REPRESENTATIONS.items():

    rule:
        """Represent the words of one bin."""
        name:
            name
        input:
            recipe=recipe(
                "represent",
                name,
                plugins={"representation": representation.module},
                seed=study.seed,
                **study.section(name),
            ),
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
