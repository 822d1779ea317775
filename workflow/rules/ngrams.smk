# Takes Google Books 5-gram shards, local or remote. Fills the cache and makes the corpus folder.
PER_YEAR = study.corpus.per_year
TEXT_FILES = {"corpus": CORPUS, "plan": PLAN, "samples": period_samples}

workflow.register_resource("downloads", study.corpus.downloads)


resource_scopes:
    downloads="global",


rule shard:
    """Reduce one shard as it streams by, unless the cache has it."""
    input:
        recipe=recipe(
            "steps.corpus.shard",
            depends_on=wiring.cached_shards,
            cache=study.corpus.cache,
            locations=wiring.shards,
            may_be_absent=study.corpus.release == "20120701",
        ),
    output:
        wiring.pointer,
    group:
        "shards"
    resources:
        **cost(mb=1500, minutes=30),
        downloads=0 if study.corpus.path else 1,
    shell:
        STEP


rule read:
    """Join the shards' dictionaries and yearly totals."""
    input:
        recipe=recipe("steps.corpus.read_ngrams", language=study.corpus.language),
        pointers=expand(wiring.pointer, number=range(len(wiring.shards))),
    output:
        directory(CORPUS),
    resources:
        **cost(mb=2000, minutes=20),
    shell:
        STEP
