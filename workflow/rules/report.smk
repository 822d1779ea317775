# Takes what the analyses' targets make. Makes the report.
complete_rules(group=MEASURES_GROUP)
REPORTED = {name: registry.ANALYSES[name] for name in study.analyses()}


rule report_page:
    """Set everything in one page that works offline."""
    input:
        recipe=recipe(
            "steps.report",
            depends_on=template_identity(),
            analyses=[
                (name, each.title, each.package, each.needs_periods)
                for name, each in REPORTED.items()
            ],
            study=study.published(),
            checksums=wiring.checksums,
            version=__version__,
        ),
        results=reported_results,
        facts=wiring.facts,
        corpus=CORPUS,
    output:
        f"{RESULTS}/report.html",
    resources:
        **cost(mb=1200, bins=0.2, of="periods"),
    shell:
        STEP


rule workbook:
    """Gather the evidence for the listed and the top words, for a spreadsheet."""
    input:
        recipe=recipe("steps.workbook"),
        results=[*rules.words_table.output, *rules.timeline.output]
        + [*rules.groups_table.output] * bool(study.words.groups)
        + [*rules.senses_table.output] * ("senses" in REPORTED),
    output:
        f"{RESULTS}/evidence.xlsx",
    shell:
        STEP
