# Takes the config. Makes the names that all rules share.
from snakemake.settings.types import DeploymentMethod

from lexshift import registry
from lexshift.engine.wiring import memory, step_command, wire

wiring = wire(config, bool(workflow.configfiles), HOME / "config" / "config.yaml")
study, recipe, log, timing = wiring.study, wiring.recipe, wiring.log, wiring.timing
WORK, RESULTS = wiring.work, wiring.results

CORPUS = f"{WORK}/corpus"
PLAN = f"{WORK}/plan.json"
SAMPLE = f"{WORK}/samples/{{sample}}.npz"
POOL = SAMPLE.format(sample="pool")
VOCABULARY = f"{WORK}/vocabulary.npz"
# A stage is "bin" or a representation of it; a key is a period's first year or a draw's number.
STAGE = f"{WORK}/{{stage}}/{{condition}}/{{key}}.npz"

ENVIRONMENT = str(HOME / "envs" / "lexshift.yaml")
COMPARED = ["genuine", "shuffle"]
DRAWS = range(1, study.subsamples.count + 1)

shell.prefix(step_command(DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method))


wildcard_constraints:
    condition="|".join(registry.CONDITIONS),
    representation="|".join(registry.REPRESENTATIONS),
    sample=r"\d+|pool",
    key=r"\d+",
    share=r"\d+",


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
