# Takes the user's documents. Makes the corpus folder.


rule read:
    """Turn the documents into sentences of word ids, filed by year."""
    input:
        recipe=recipe(
            "read_documents",
            plugins={"reader": registry.READERS[study.corpus.source]},
            depends_on=wiring.checksums_of("corpus"),
            public_paths={
                path: public(path)
                for path in study.paths().values()
                if path in study.corpus.reading().values()
            },
            reading=study.corpus.reading(),
            **study.corpus.model_dump(include={"language", "where", "stop_words"}),
        ),
    output:
        directory(CORPUS),
    log:
        log("read"),
    benchmark:
        timing("read")
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.reading_memory(),
        runtime=needs.reading_minutes(),
    shell:
        "step {input.recipe:q} --out {output:q} &> {log:q}"
