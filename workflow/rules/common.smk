# Takes the config. Makes the names that all rules share.
from functools import cache

from lexshift import __version__, registry
from lexshift.config.locations import public
from lexshift.design import COMPARED
from lexshift.engine import snakemake_internals
from lexshift.engine.code_hash import libraries, template_identity
from lexshift.engine.snakemake_internals import STEP
from lexshift.engine.wiring import one_line_errors, wire
from lexshift.errors import InputError
from lexshift.store import batches

IS_MODULE = snakemake_internals.is_module(workflow)
wiring = wire(config, bool(workflow.configfiles) and not IS_MODULE, HOME / "config" / "config.yaml")
study, recipe, cost, findings = wiring.study, wiring.recipe, wiring.costs, wiring.findings
WORK, RESULTS = wiring.work, wiring.results
snakemake_internals.prepare_scheduler(workflow)
if wiring.other_version and workflow.is_main_process:
    logger.warning(
        f"This record was made by lexshift {wiring.other_version}, and this is {__version__}. The "
        "numbers may differ; CHANGELOG.md says why. For the same ones, install that version."
    )

CORPUS, PLAN = wiring.corpus, wiring.plan
DESIGN = f"{WORK}/design.json"
# Small jobs are not worth a process, so one makes the files of several keys. See engine/batching.py.
BATCH = f"{{batch}}.npz{batches.SUFFIX}"
SAMPLES = f"{WORK}/samples/{BATCH}"
POOL = f"{WORK}/samples/pool.npz"
VOCABULARY = f"{WORK}/vocabulary.npz"
# A stage is "bin" or what is made of one; a key is a period's first year or a subsample's number.
STAGE = f"{WORK}/{{stage}}/{{condition}}/{BATCH}"
EFFORTS = {"bin": "counting", "predictors": "solving"}
EFFORTS |= {name: each.effort for name, each in registry.REPRESENTATIONS.items()}
DESIGN_COST = cost(bins=0.15, minutes_per_million=0.02, of="periods")
# Every shuffled bin draws on all samples, so planning would grow with their number squared.
MOST_SAMPLING_JOBS = 16

# Many word tests would queue for one submission's cores, and Snakemake's check of a group takes
# the cube of its size.
MOST_GROUPED_TESTS = 20
MEASURES_GROUP = "measures" if wiring.batching.word_tests <= MOST_GROUPED_TESTS else None
# On a cluster, what waits for the encoder cannot share a submission with what that waits for.
LAST_GROUP = "report" if "senses" in study.analyses() else MEASURES_GROUP


report: "../report/workflow.rst"


wildcard_constraints:
    **dict.fromkeys(["number", "trial"], r"\d+"),
    condition="|".join(registry.CONDITIONS),
    representation="|".join(registry.REPRESENTATIONS),
    batch=r"[-\d_]+",


def environment(name):
    return str(HOME / "envs" / f"{name}.yaml")


def complete_rules(group=None):
    """Give the rules so far what every job has: a log, a benchmark, a cost and an environment."""
    snakemake_internals.complete_rules(workflow, WORK, environment("lexshift"), cost(), group)


def shown(name, category):
    """A result that `snakemake --report` includes, with its caption if it has one."""
    caption = HOME / "workflow" / "report" / Path(name).with_suffix(".rst")
    return report(f"{RESULTS}/{name}", str(caption) if caption.exists() else None, category)


def figure(name, category):
    return [f"{RESULTS}/{name}.pdf", shown(f"{name}.png", category)]


def periods():
    return wiring.periods(checkpoints.plan)


def in_batches(pattern, batch_of, keys=None, **wildcards):
    """The batches that hold these keys' files, or else all keys'."""
    names = dict.fromkeys(batch_of[key] for key in (batch_of if keys is None else keys))
    return [pattern.format(batch=name, **wildcards) for name in names]


def of_periods(effort, keys=None, **limits):
    """Each period's batch; or that of other keys, which each take as much text."""
    keys = periods() if keys is None else keys
    return wiring.batching.of_periods(keys, len(periods()), effort, **limits)


def period_samples(wildcards):
    return in_batches(SAMPLES, of_periods("counting", most_jobs=MOST_SAMPLING_JOBS))


def stage(name):
    """The pattern of one stage's batches."""
    return STAGE.replace("{stage}", name)


def batches_of(name, condition, keys=None):
    if condition == "subsample":
        batch_of = wiring.batching.of_draws(EFFORTS[name])
    else:
        # The last period is the earlier one of no pair, and needs no predictors.
        batch_of = of_periods(EFFORTS[name], periods()[: -1 if name == "predictors" else None])
    return in_batches(stage(name), batch_of, keys, condition=condition)


def same_bins(name):
    """An input function for another stage of the job's own bins."""
    return lambda wildcards: batches_of(name, wildcards.condition, batches.keys_in(wildcards.batch))


def by_period(*names, conditions=("genuine",)):
    """An input function for these stages' files of each period."""
    return lambda wildcards: [
        batch for name in names for each in conditions for batch in batches_of(name, each)
    ]


def subsamples(name):
    return batches_of(name, "subsample")


def first_subsample(name):
    """A step that takes one file gets the first of a batch."""
    return subsamples(name)[0]


def pair_totals(*representations):
    batch_of = wiring.batching.of_pairs(PAIR_SHARES)
    return [
        batch
        for name in representations
        for batch in in_batches(PAIR_TOTALS, batch_of, representation=name)
    ]


def replicated(name):
    """One stage of all document shuffles, whose bins are numbered through."""
    batch_of = of_periods("solving", range(CONTROLS * len(periods())))
    return in_batches(REPLICATE, batch_of, stage=name)


def samples_of_bin(wildcards):
    is_of_pool = registry.CONDITIONS[wildcards.condition].draws_on == "pool"
    return POOL if is_of_pool else period_samples(wildcards)


def by_comparison(pattern):
    """An input function for a file of each comparison that the periods may give."""

    def batches_of_comparisons(wildcards):
        count = len(periods()) if len(periods()) > 2 else 1
        # The headline is the largest, and others wait for it alone.
        batch_of = {0: "0"} | of_periods("testing", range(1, count))
        return in_batches(pattern, batch_of)

    return batches_of_comparisons


def corpus_if_it_decides_the_encoder(wildcards):
    """Only a run that needs the encoder comes here, so this is where one without it stops."""
    with one_line_errors():
        planning.require_what_senses_need(study, snakemake_internals.uses_conda(workflow))
    return [] if study.senses.encoder or study.corpus.language else [CORPUS]


def encoded(*rounds):
    """The inputs of a step that reads these rounds."""
    jobs = [f"{SENSES}/{name}/{job}.npz" for name in rounds for job in range(ENCODING_JOBS[name])]
    uses = expand(SAMPLED_USES, round=rounds)
    return {"uses": uses, "vectors": jobs, "model": rules.encoder.output.model}


def corpus_if_it_is_rated(wildcards):
    with one_line_errors():
        if not study.ratings and not RATINGS["graph"]:
            raise InputError(
                "The target `evaluation` needs people's ratings. Set `ratings` to a table of words "
                "and ratings."
            )
    return CORPUS


def reported_results(wildcards):
    """With one period, which only a study of groups may have, there is no change to analyse."""
    has_change = not study.words.groups or len(periods()) > 1
    names = [name for name, each in REPORTED.items() if has_change or not each.needs_periods]
    files = {str(file) for name in names for file in getattr(rules, name).input}
    # The report's own vectors include those of the target `words`.
    return sorted(
        files - {*rules.svd_vectors.output} | {*(rules.change_table.output if has_change else [])}
    )


def start():
    wiring.start(workflow.local_exec, HOME)


def finish():
    logger.info(wiring.finish(workflow.dag.jobs), extra={"for_user": True})


@cache
def corpus_once_all_rules_are_read():
    """Input functions are the first to learn the executor, and to see an importer's hooks."""
    snakemake_internals.limit_local_jobs(workflow)
    snakemake_internals.if_nothing_to_do(workflow, wiring.vouch)
    if IS_MODULE:
        snakemake_internals.add_hook(workflow, "onstart", start)
        snakemake_internals.add_hook(workflow, "onsuccess", finish)
    return CORPUS
