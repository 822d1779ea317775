# lexshift: how words change meaning in a dated corpus, and how much of that is noise.
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")
HOME = Path(workflow.basedir)
sys.path.insert(0, str(HOME / "workflow"))


include: "workflow/rules/common.smk"
include: f"workflow/rules/{'ngrams' if IS_NGRAMS else 'documents'}.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/conditions.smk"
include: "workflow/rules/representations.smk"
include: "workflow/rules/measures.smk"
include: "workflow/rules/paper.smk"
include: "workflow/rules/theory.smk"
include: "workflow/rules/cloud.smk"
include: "workflow/rules/words.smk"
include: "workflow/rules/calibration.smk"
include: "workflow/rules/laws.smk"
include: "workflow/rules/report.smk"


ACCOUNT = rules.corpus_table.output + rules.facts.output
WORD_TABLES = rules.words_table.output + expand(rules.evidence.output, evidence=EVIDENCE)


rule paper:
    """Table 1 and Figures 1-3 of "Outta Control"."""
    input:
        ACCOUNT,
        rules.table1.output,
        rules.paper_findings.output,
        expand(rules.figure1.output + rules.figure2.output + rules.figure3.output),


rule theory:
    """The paper's lemmas against simulation, and against this corpus."""
    input:
        ACCOUNT,
        rules.lemmas.output,
        rules.lemmas_figure.output,


rule cloud:
    """The cloud model's measure of change, beside its control."""
    input:
        ACCOUNT,
        rules.cloud_table.output,
        rules.cloud_figure.output,


rule laws:
    """Each law's effect beside its effect in shuffled documents."""
    input:
        ACCOUNT,
        rules.laws_table.output,
        rules.laws_figure.output,


rule words:
    """Which words changed, with the evidence for each."""
    input:
        ACCOUNT,
        WORD_TABLES,
        rules.svd_vectors.output,


rule calibration:
    """What the word test could have shown on this corpus. Not part of the default run."""
    input:
        ACCOUNT,
        rules.calibration_table.output,
        rules.calibration_figure.output,


rule report:
    """Everything but the calibration, and one page that presents it. The default."""
    default_target: True
    input:
        rules.paper.input,
        rules.theory.input,
        rules.cloud.input,
        rules.laws.input,
        WORD_TABLES,
        rules.vectors.output,
        rules.report_page.output,


if workflow.is_main_process:
    wiring.check(workflow.rules)


onstart:
    wiring.start(workflow.local_exec, HOME)


onsuccess:
    logger.info(wiring.finish(workflow.dag.jobs), extra={"for_user": True})
