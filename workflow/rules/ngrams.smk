# Takes Google Books 5-gram shards, local or remote. Fills the cache and makes the corpus folder.

workflow.register_resource("downloads", study.corpus.downloads)


resource_scopes:
    downloads="global",


rule shard:
    """Reduce one shard as it streams by, unless the cache has it."""
    input:
        recipe=recipe(
            "shard",
            depends_on=wiring.cached_shards,
            cache=study.corpus.cache,
            locations=wiring.shards,
            may_be_absent=study.corpus.release == "20120701",
        ),
    output:
        wiring.receipt,
    log:
        log("shard/{number}"),
    benchmark:
        timing("shard/{number}")
    group:
        "shards"
    conda:
        ENVIRONMENT
    resources:
        downloads=0 if study.corpus.path else 1,
        mem_mb=needs.memory(1500),
        runtime=needs.minutes(base=30),
    shell:
        "step {input.recipe:q} --number {wildcards.number} --out {output:q} &> {log:q}"


rule read:
    """Join the shards' dictionaries and yearly totals."""
    input:
        recipe=recipe("read_ngrams", language=study.corpus.language),
        receipts=expand(wiring.receipt, number=range(len(wiring.shards))),
    output:
        directory(CORPUS),
    log:
        log("read"),
    benchmark:
        timing("read")
    conda:
        ENVIRONMENT
    resources:
        mem_mb=needs.memory(2000),
        runtime=needs.minutes(base=20),
    shell:
        "step {input.recipe:q} --receipts {input.receipts:q} --out {output:q} &> {log:q}"
