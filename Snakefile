# lexshift: how words change meaning in a dated corpus, and how much of that is noise.
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")
HOME = Path(workflow.basedir)
sys.path.insert(0, str(HOME / "workflow"))


include: "workflow/rules/common.smk"
include: f"workflow/rules/{'ngrams' if study.corpus.source == registry.NGRAMS else 'documents'}.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/conditions.smk"
include: "workflow/rules/representations.smk"
include: "workflow/rules/measures.smk"
include: "workflow/rules/paper.smk"


rule paper:
    """Table 1 and Figures 1-3 of "Outta Control"."""
    input:
        rules.corpus_table.output,
        rules.facts.output,
        rules.table1.output,
        rules.paper_findings.output,
        expand(rules.figure1.output + rules.figure2.output + rules.figure3.output),


rule all:
    default_target: True
    input:
        rules.paper.input,


onstart:
    wiring.start()


onsuccess:
    logger.info(wiring.finish(workflow.dag.jobs), extra={"for_user": True})
