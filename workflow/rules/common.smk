# Takes the config. Makes the names that all rules share.
from snakemake.settings.types import DeploymentMethod

from lexshift import registry
from lexshift.config.locations import public
from lexshift.engine.code_hash import libraries, library_version
from lexshift.engine.checksum import file_hashes
from lexshift.engine.patches import apply_patches
from lexshift.engine.resources import limit_cores, limit_memory
from lexshift.engine.wiring import step_command, wire

wiring = wire(config, bool(workflow.configfiles), HOME / "config" / "config.yaml")
study, recipe, log, timing = wiring.study, wiring.recipe, wiring.log, wiring.timing
WORK, RESULTS, needs = wiring.work, wiring.results, wiring.needs

CORPUS = f"{WORK}/corpus"
PLAN = wiring.plan
SAMPLE = f"{WORK}/samples/{{sample}}.npz"
POOL = SAMPLE.format(sample="pool")
VOCABULARY = f"{WORK}/vocabulary.npz"
# A stage is "bin" or a representation of it; a key is a period's first year or a draw's number.
STAGE = f"{WORK}/{{stage}}/{{condition}}/{{key}}.npz"

ENVIRONMENT = str(HOME / "envs" / "lexshift.yaml")
IS_NGRAMS = study.corpus.source == registry.NGRAMS
COMPARED = ["genuine", "shuffle"]
DRAWS = range(1, study.subsamples.count + 1)

shell.prefix(step_command(DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method))
limit_cores(workflow)
apply_patches()


report: "../report/workflow.rst"


localrules:
    plan,


wildcard_constraints:
    condition="|".join(registry.CONDITIONS),
    representation="|".join(registry.REPRESENTATIONS),
    sample=r"\d+|pool",
    key=r"\d+",
    share=r"\d+",
    evidence="contexts|quotations|neighbours",
    number=r"\d+",
    replicate=r"\d+",
    position=r"\d+",


def shown(name, category):
    """A result that `snakemake --report` includes, with its caption."""
    caption = str(HOME / "workflow" / "report" / Path(name).with_suffix(".rst"))
    return report(f"{RESULTS}/{name}", caption=caption, category=category)


def figure(name, category):
    return [f"{RESULTS}/{name}.pdf", shown(f"{name}.png", category)]


def periods():
    return wiring.periods(checkpoints.plan)


def period_samples(wildcards):
    return expand(SAMPLE, sample=periods())


def stage(name):
    """The pattern of one stage's files."""
    return STAGE.replace("{stage}", name)


def subsamples(name):
    return expand(STAGE, stage=name, condition="subsample", key=DRAWS)


def samples_of_bin(wildcards):
    draws_on = registry.CONDITIONS[wildcards.condition].draws_on
    if draws_on == "all periods":
        return period_samples(wildcards)
    return POOL if draws_on == "pool" else SAMPLE.format(sample=wildcards.key)


def replicate_files(name, replicates, bins):
    return expand(REPLICATE, replicate=replicates, position=range(bins), stage=name)


def predictors_of_all_conditions(wildcards):
    genuine = expand(stage("predictors"), condition="genuine", key=periods()[:-1])
    return genuine + replicate_files("predictors", REPLICATES, len(genuine))


def values_of_law(wildcards):
    return rules.law_values.output if int(wildcards.number) in VALUE_RECIPES else []


def compared_samples(wildcards):
    """The word test reads all documents, but of n-grams only the samples."""
    return period_samples(wildcards) if IS_NGRAMS else []


def in_comparisons(pattern):
    count = len(periods())
    return expand(pattern, number=range(count if count > 2 else 1))


def evidence_tables(wildcards):
    if wildcards.evidence == "neighbours":
        return expand(rules.neighbours.output, key=periods())
    return in_comparisons(f"{WORK}/words/{{number}}/{wildcards.evidence}.parquet")


def evidence_comparisons(wildcards):
    is_by_period = wildcards.evidence == "neighbours"
    return [] if is_by_period else in_comparisons(rules.word_test.output.about)


def corpus_once_the_executor_is_known(wildcards):
    limit_memory(workflow)
    return CORPUS
