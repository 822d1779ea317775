"""The clouds of the words that the study names, or of the four most changed."""

import difflib
from pathlib import Path

from lexshift.corpus.spelling import word_of
from lexshift.errors import InputError
from lexshift.report.clouds import draw, labels_in
from lexshift.report.fonts import families_for
from lexshift.steps.figures import write_figure
from lexshift.steps.files import write_text
from lexshift.steps.tables import read_table


def run(words: list[str], table: Path, out: list[Path], findings: Path) -> None:
    ranked = read_table(table).sort_values(["change", "separation"], ascending=False, kind="stable")
    ranked = ranked.drop_duplicates("word").set_index("word", drop=False)
    for word in map(word_of, words):
        if word not in ranked.index:
            near = ", ".join(difflib.get_close_matches(word, ranked.index.tolist())) or "none"
            raise InputError(
                f"`cloud.words`: `{word}` has no cloud, being rare or a stop word. Choose a word "
                f"of {table.name}; near spellings: {near}."
            )
    rows = ranked.loc[list(map(word_of, words))] if words else ranked.head(4)
    write_figure(out, draw(rows))
    missing = families_for(labels_in(rows))[1]
    advice = (
        f"No installed font has {missing[:5]}, so {out[0].name} shows `?`. Install Noto (for "
        "Chinese, Noto Sans CJK: `fonts-noto-cjk`), delete the figure and run again."
    )
    write_text(findings, advice if missing else "")
