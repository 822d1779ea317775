# Takes the text and the word test's results. Makes each word's senses, and the test of meanings.
from lexshift.analyses.senses import ROUNDS, planning
from lexshift.engine.code_hash import code_identity
from lexshift.uses.encoders.choice import choose_encoder

complete_rules(group=MEASURES_GROUP)
SENSES = f"{WORK}/senses"
SAMPLED_USES = f"{SENSES}/{{round}}.parquet"
PLANNED_USES = planning.planned_uses(study)
ENCODING_JOBS = planning.job_counts(PLANNED_USES)
USES_RECIPES = {
    name: recipe(
        "analyses.senses.sample",
        name,
        seed=study.seed,
        words=study.senses.words,
        uses=study.senses.uses,
        is_rated=IS_GRAPH,
        needs_background=not choose_encoder(study.senses.encoder, "").projection,
        jobs=ENCODING_JOBS[name],
    )
    for name in ROUNDS
}
RANKINGS = {
    "common": [],
    "chosen": [rules.words_table.output.tested]
    + [rules.groups_table.output.tested] * bool(study.words.groups),
    "between": [f"{SENSES}/meanings.parquet"],
}


wildcard_constraints:
    round="|".join(ROUNDS),
    job=r"\d+",


rule encoder:
    """Fetch the model, here and once, before any job that needs it."""
    input:
        recipe=recipe(
            "analyses.senses.model",
            depends_on=planning.state_of(study.senses.encoder),
            encoder=study.senses.encoder,
            language=study.corpus.language,
        ),
        corpus=corpus_if_it_decides_the_encoder,
    output:
        model=f"{SENSES}/model.json",
        facts=f"{SENSES}/encoder-facts.json",
    priority: 10
    localrule: True
    conda:
        environment("senses")
    resources:
        **cost(minutes=30),
    shell:
        STEP


rule sample_uses:
    """Choose one round's words, and draw their uses."""
    input:
        recipe=lambda wildcards: USES_RECIPES[wildcards.round],
        corpus=CORPUS,
        plan=PLAN,
        designs=DESIGNS,
        # The commonest words' round knows nothing of the list, so that editing it encodes little.
        lists=lambda wildcards: [] if wildcards.round == "common" else [LISTED],
        earlier=lambda wildcards: expand(SAMPLED_USES, round=ROUNDS[: wildcards.round == "chosen"]),
        ranked=lambda wildcards: RANKINGS[wildcards.round],
    output:
        SAMPLED_USES,
    resources:
        **cost(bins=1, minutes_per_million=0.5),
    shell:
        STEP


rule encode:
    """Turn one job's share of the uses into vectors."""
    input:
        recipe=recipe(
            "analyses.senses.encode",
            method=code_identity(["lexshift.uses.encoders.encoding"]) | planning.projections(),
            cache_folder=f"{SENSES}/batches",
        ),
        uses=SAMPLED_USES,
        model=rules.encoder.output.model,
    output:
        f"{SENSES}/{{round}}/{{job}}.npz",
    conda:
        environment("senses")
    resources:
        **cost(mb=3000, minutes=20),
        **({"gpu": 1} if planning.has_gpu() else {}),
    message:
        planning.estimate(PLANNED_USES)
    shell:
        STEP


rule meanings:
    """Test whether each word's vectors differ between the sides."""
    input:
        **encoded(*ROUNDS[:2]),
        recipe=recipe("analyses.senses.meanings", seed=study.seed),
        corpus=CORPUS,
        designs=DESIGNS,
    output:
        RANKINGS["between"],
    resources:
        **cost(mb=planning.megabytes(PLANNED_USES), minutes=10),
    shell:
        STEP


rule senses_table:
    """Tell the senses apart, describe them, and say how their shares changed."""
    input:
        **encoded(*ROUNDS),
        recipe=recipe("analyses.senses.tables", seed=study.seed),
        listed=LISTED,
        corpus=CORPUS,
        plan=PLAN,
        designs=DESIGNS,
        tested=rules.meanings.output,
    output:
        meanings=f"{RESULTS}/meanings.csv",
        senses=f"{RESULTS}/senses.csv",
        uses=f"{RESULTS}/sense_uses.parquet",
        findings=findings("senses"),
    resources:
        **cost(mb=planning.megabytes(PLANNED_USES), minutes=15),
    shell:
        STEP


rule meanings_figure:
    """Draw each measure beside its shuffle."""
    input:
        recipe=recipe("analyses.senses.figure"),
        meanings=rules.senses_table.output.meanings,
    output:
        figure("meanings", "Meanings"),
    shell:
        STEP


rule meaning_laws:
    """Put the three laws to relabellings of the encoded uses."""
    input:
        **encoded("common"),
        recipe=recipe("analyses.senses.laws", seed=study.seed),
        corpus=CORPUS,
        plan=PLAN,
        design=DESIGN,
    output:
        table=f"{RESULTS}/meaning_laws.csv",
        findings=findings("senses_laws"),
    resources:
        **cost(mb=planning.megabytes(PLANNED_USES), minutes=10),
    shell:
        STEP


rule senses:
    """Which words changed meaning, from which sense to which, and when."""
    input:
        CORPUS_RESULTS,
        rules.encoder.output.facts,
        rules.senses_table.output,
        rules.meanings_figure.output,
        rules.meaning_laws.output,


# These wait for encoding jobs in between, so they cannot share a submission.
complete_rules()
