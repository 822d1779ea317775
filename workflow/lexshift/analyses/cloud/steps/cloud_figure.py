"""The clouds of the words that the study names, or of the four most changed; and the findings."""

import difflib
from pathlib import Path

from lexshift.analyses.cloud.figure import draw, labels_in
from lexshift.analyses.cloud.findings import cloud_findings
from lexshift.report.fonts import families_for
from lexshift.report.style import write_figure
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.files import write_text
from lexshift.store.tables import TableFile


def run(
    words: list[str],
    table: TableFile,
    corpus: StoredCorpus,
    plan: PlanFile,
    figure_out: list[Path],
    findings_out: Path,
) -> None:
    ranked = table.sort_values(["change", "separation"], ascending=False, kind="stable")
    ranked = ranked.drop_duplicates("word").set_index("word", drop=False)
    wanted = [corpus.definition.word_of(word) or word for word in words]
    drawn = [word for word in wanted if word in ranked.index]
    rows = ranked.loc[drawn] if drawn else ranked.head(4)
    write_figure(figure_out, draw(rows))
    notes = cloud_findings(table, len(plan.periods) - 1)
    notes += [_no_cloud(word, ranked.index.tolist()) for word in wanted if word not in drawn]
    if missing := families_for(labels_in(rows))[1]:
        notes.append(
            f"No installed font has {missing[:5]}, so cloud.pdf shows `?`. Install Noto (for "
            "Chinese, Noto Sans CJK: `fonts-noto-cjk`), delete the figure and run again."
        )
    write_text(findings_out, "\n".join(notes))


def _no_cloud(word: str, others: list[str]) -> str:
    near = ", ".join(difflib.get_close_matches(word, others))
    return (
        f"“{word}” in `cloud.words` has no cloud, being rare or a stop word, and is not drawn."
        + f" Near spellings: {near}." * bool(near)
    )
