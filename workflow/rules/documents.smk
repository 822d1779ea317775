# Takes the user's documents. Makes the corpus folder.
from lexshift.config.corpus import COUNTING_KEYS

PER_YEAR = None
# What a step needs to open the text of a comparison.
TEXT_FILES = {"corpus": CORPUS, "plan": PLAN, "samples": []}
READING = study.corpus.reading()


rule read:
    """Turn the documents into sentences of word ids, filed by year."""
    input:
        recipe=recipe(
            "steps.corpus.read_documents",
            plugins={"reader": registry.READERS[study.corpus.source]},
            depends_on=wiring.checksums_of("corpus"),
            reading=READING,
            public_paths={p: public(p) for p in study.paths().values() if p in READING.values()},
            **study.corpus.model_dump(include={"language", *COUNTING_KEYS}),
        ),
    output:
        directory(CORPUS),
    resources:
        **cost.of_reading(),
    shell:
        STEP
