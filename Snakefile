# lexshift: how words change meaning in a dated corpus, and how much of that is noise.
import sys
from pathlib import Path

from snakemake.utils import min_version

# An environment made for an earlier release would otherwise end in a SyntaxError.
if sys.version_info < (3, 15):
    sys.exit(
        "Error: lexshift needs Python 3.15. Use `uv run snakemake`, or install lexshift "
        "in a new environment made with `python3.15 -m venv`."
    )
min_version("9.27")
HOME = Path(workflow.snakefile).parent
sys.path.insert(0, str(HOME / "workflow"))


include: "workflow/rules/common.smk"


if study.corpus.source == registry.NGRAMS:

    include: "workflow/rules/ngrams.smk"

else:

    include: "workflow/rules/documents.smk"


include: "workflow/rules/periods.smk"
include: "workflow/rules/vectors.smk"
include: "workflow/rules/change.smk"


for analysis in registry.ANALYSES:

    include: f"workflow/rules/analyses/{analysis}.smk"


include: "workflow/rules/report.smk"


rule report:
    """Every analysis that is on, and one page that presents them. The default."""
    default_target: not IS_MODULE
    input:
        reported_results,
        rules.report_page.output,
        rules.workbook.output,
        rules.vectors.output,


complete_rules(group=LAST_GROUP)
if workflow.is_main_process:
    wiring.check(workflow.rules)


onstart:
    start()


onsuccess:
    finish()
