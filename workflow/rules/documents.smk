# Takes the user's documents. Makes the corpus folder.
from lexshift.config.corpus import COUNTING_KEYS

PER_YEAR = None
# What a step needs to open the text of a comparison.
TEXT_FILES = {"corpus": CORPUS, "plan": PLAN, "samples": []}
READING = study.corpus.reading()
if study.words.groups and study.corpus.source == "documents" and not study.periods:
    READING["may_be_undated"] = True
# Only where stop words are removed does the user's list bear on the reading.
SPARED = study.words.list if study.corpus.stop_words else []


rule read:
    """Turn the documents into sentences of word ids, filed by year."""
    input:
        recipe=recipe(
            "steps.corpus.read_documents",
            plugins={"reader": registry.READERS[study.corpus.source]},
            depends_on=wiring.checksums_of("corpus") + wiring.checksums_of("words") * bool(SPARED),
            listed=SPARED,
            reading=READING,
            public_paths={p: public(p) for p in study.paths().values() if p in READING.values()},
            **study.corpus.model_dump(include={"language", *COUNTING_KEYS}),
        ),
    output:
        directory(CORPUS),
    # One thread numbers the words and finds repeats, and cannot keep more than these busy.
    threads: 4
    resources:
        **cost.of_reading(),
    shell:
        STEP
