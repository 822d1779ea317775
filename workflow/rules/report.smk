# Takes what the analyses' targets make. Makes the report.
REPORTED = {name: registry.ANALYSES[name] for name in study.analyses()}
# The report's own vectors include those of the target `words`.
ALL_RESULTS = {str(file) for name in REPORTED for file in getattr(rules, name).input} - {
    *rules.svd_vectors.output
}


rule report_page:
    """Set everything in one page that works offline."""
    input:
        recipe=recipe(
            "steps.report",
            depends_on=template_identity(),
            analyses=[(name, each.title, each.package) for name, each in REPORTED.items()],
            study=study.published(),
            checksums=wiring.checksums,
            version=__version__,
        ),
        results=sorted({*ALL_RESULTS, *rules.change_table.output}),
        facts=wiring.facts,
        corpus=CORPUS,
    output:
        f"{RESULTS}/report.html",
    resources:
        **cost(mb=1200, bins=0.3),
    shell:
        STEP
