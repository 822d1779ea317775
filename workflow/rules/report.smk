# Takes the other targets' results. Makes the report, and the vectors for notebooks.
TABLES = "corpus filters table1 validity laws cloud_top comparisons words words_untested words_new_and_lost"
EVIDENCE = ["contexts", "quotations", "neighbours"]
FIGURES = ["figure1", "figure2", "figure3", "laws", "lemmas", "cloud"]
DENSE = list(study.dimensions())


rule report_page:
    """Set everything in one page that works offline."""
    input:
        recipe=recipe(
            "report",
            depends_on=file_hashes("report/page"),
            study=study.published(),
            checksums=wiring.checksums,
            version=library_version("lexshift"),
        ),
        tables=[f"{RESULTS}/{name}.csv" for name in TABLES.split()]
        + [f"{RESULTS}/{name}.parquet" for name in ["change", *EVIDENCE]],
        figures=[f"{RESULTS}/{name}.png" for name in FIGURES],
        findings=[
            each.output.findings
            for each in (
                rules.corpus_table,
                rules.paper_findings,
                rules.laws_table,
                rules.cloud_table,
                rules.cloud_figure,
                rules.words_table,
            )
        ],
        facts=wiring.facts,
        corpus=CORPUS,
        plan=PLAN,
    output:
        f"{RESULTS}/report.html",
    log:
        log("report_page"),
    benchmark:
        timing("report_page")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(1200, 0.3),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --tables {input.tables:q} --figures {input.figures:q} "
        "--findings {input.findings:q} --facts {input.facts:q} --corpus {input.corpus:q} "
        "--plan {input.plan:q} --out {output:q} &> {log:q}"


rule vectors:
    """Align the genuine periods' vectors."""
    input:
        recipe=recipe("vectors", representations=DENSE),
        vectors=lambda wildcards: expand(STAGE, stage=DENSE, condition="genuine", key=periods()),
        plan=PLAN,
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/vectors.parquet",
    log:
        log("vectors"),
    benchmark:
        timing("vectors")
    group:
        "measures"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(600, 0.1),
        runtime=needs.minutes(),
    shell:
        "step {input.recipe:q} --vectors {input.vectors:q} --plan {input.plan:q} "
        "--vocabulary {input.vocabulary:q} --out {output:q} &> {log:q}"


use rule vectors as svd_vectors with:
    input:
        recipe=recipe("vectors", "svd", representations=["svd"]),
        vectors=lambda wildcards: expand(stage("svd"), condition="genuine", key=periods()),
        plan=PLAN,
        vocabulary=VOCABULARY,
    output:
        f"{RESULTS}/svd_vectors.parquet",
    log:
        log("svd_vectors"),
    benchmark:
        timing("svd_vectors")
