"""Word usage graphs, from their files to the stored corpus."""

import csv
import shutil
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexshift.config.corpus import Corpus
from lexshift.corpus.document import Document, LeftOut, Note
from lexshift.corpus.formats.usage_graph import UsageGraph
from lexshift.corpus.readers import wug
from lexshift.design.periods import dated_by_ranges, make_plan
from lexshift.errors import InputError
from lexshift.steps.corpus import read_documents
from lexshift.store.corpus import StoredCorpus

HEADER = ("lemma", "date", "grouping", "identifier", "context", "indexes_target_token")
USES = [
    ("mål", "1850", "1", "a", '"Et mål, sa han.', "4:7"),
    ("mål", "1812", "1", "b", "  to mål jord", "5:8"),
    ("mål", "1960", "2", "c", "Tre mål &amp; <b>ett</b> mål til", "25:28"),
    ("mål", "2005", "2", "d", "  to mål jord", "5:8"),
]
JUDGMENTS = [("a", "b", 1), ("b", "a", "2.0"), ("a", "b", 4), ("a", "b", 0), ("c", "d", 0)]


def write(path, rows, encoding="utf-8", newline="\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join("\t".join(map(str, row)) + newline for row in rows).encode(encoding))


def graph_in(folder, uses=USES, judgments=JUDGMENTS, **saving):
    write(folder / "data/mål/uses.csv", [HEADER, *uses], **saving)
    write(
        folder / "data/mål/judgments.csv", [("identifier1", "identifier2", "judgment"), *judgments]
    )
    write(folder / "clusters/opt/ma\u030al.tsv", [("identifier", "cluster"), ("a", 0), ("b", -1)])
    change = [("lemma", "change_graded"), ("mål", 0.25), ("rev", "nan")]
    write(folder / "stats/opt/stats_groupings.tsv", change)
    return folder


def test_ratings_are_medians_without_cannot_say(tmp_path):
    graph = UsageGraph(graph_in(tmp_path))
    assert graph.judgments("mål") == {("a", "b"): 2}
    assert graph.clusters("mål") == {"a": 0}
    assert graph.graded_change() == {"mål": 0.25}


def test_an_archive_reads_as_its_folder(tmp_path):
    graph_in(tmp_path / "in" / "dwug")
    graph = UsageGraph(shutil.make_archive(tmp_path / "dwug", "zip", tmp_path / "in"))
    assert [use.identifier for use in graph.uses] == list("abcd")
    assert graph.graded_change() == {"mål": 0.25}


def test_a_context_that_a_spreadsheet_quoted_keeps_its_span(tmp_path):
    uses = [("mål", "1850", "1", "a", '"""Et mål"", sa han."', "4:7")]
    (use,) = UsageGraph(graph_in(tmp_path, uses)).uses
    assert (use.context, use.context[use.start : use.end]) == ('"Et mål", sa han.', "mål")


def test_every_cell_may_be_quoted(tmp_path):
    quoted = [['"' + cell.replace('"', '""') + '"' for cell in row] for row in [HEADER, *USES]]
    write(tmp_path / "data/mål/uses.csv", quoted)
    assert [use.context for use in UsageGraph(tmp_path).uses] == [use[4] for use in USES]


@pytest.mark.parametrize("separator", "\t,;")
def test_uses_as_a_spreadsheet_saves_them(tmp_path, separator):
    path = graph_in(tmp_path) / "data/mål/uses.csv"
    clean = [use[:-1] for use in UsageGraph(tmp_path).uses]
    header = [name.replace("_", " ").title() for name in HEADER]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([["Uses"], [], header, *USES, [""] * 6])
    uses = UsageGraph(tmp_path).uses
    assert [use[:-1] for use in uses] == clean
    assert uses[0].place.endswith("line 4")


def test_an_unclosed_quotation_mark_among_commas_is_named(tmp_path):
    path = graph_in(tmp_path) / "data/mål/uses.csv"
    path.write_text(",".join(HEADER) + '\nx,1850,1,a,"An x,4:5\nx,1850,1,b,x,0:1\n')
    with pytest.raises(InputError, match="line 2 has a stray or unclosed"):
        UsageGraph(tmp_path)


def test_years_may_be_written_as_floats(tmp_path):
    uses = [(USES[0][0], "1850.0", *USES[0][2:]), *USES[1:]]
    assert wug.periods_of(UsageGraph(graph_in(tmp_path, uses)).uses)["1"] == (1812, 1850)


def test_graded_change_as_a_spreadsheet_saves_it(tmp_path):
    rows = [
        ("lemma", "change_graded"),
        ("a", "0,5"),
        ("b", "−0,25"),
        ("c", "NA"),
        ("Total", "0,25"),
    ]
    write(graph_in(tmp_path) / "stats/opt/stats_groupings.tsv", rows)
    assert UsageGraph(tmp_path).graded_change() == {"a": 0.5, "b": -0.25}


def test_a_graph_without_uses_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"uses\.csv has no uses"):
        UsageGraph(graph_in(tmp_path, uses=[]))


def test_spans_that_have_slipped_are_refused(tmp_path):
    uses = [("mål", "1850", "1", name, "et mål til", "4:7") for name in "abc"]
    with pytest.raises(InputError, match=r"3 of 3 targets start inside a word.* 'ål '"):
        list(wug.read(graph_in(tmp_path, uses)))


def test_every_use_is_stored_with_its_target_and_groupings_are_periods(tmp_path):
    corpus = Corpus(source="wug", path=str(graph_in(tmp_path / "in")))
    read_documents.run(wug, corpus.reading(), tmp_path / "out", "no", repeats=corpus.repeats)
    stored = StoredCorpus(tmp_path / "out")
    texts, found = stored.texts_file.read_bytes(), {}
    for row in pq.read_table(stored.documents_file).to_pylist():
        text, metadata = texts[row["text_start"] :][: row["text_bytes"]], dict(row["metadata"])
        start, end = map(int, metadata["target"].split(":"))
        assert text.decode()[start:end] == metadata["lemma"] == "mål"
        found[row["id"]] = text.decode()[:start]
    assert found == {"a": '"Et ', "b": "  to ", "c": "Tre mål & ett ", "d": "  to "}
    plan = make_plan(stored.tokens_by_year, None, ranges=dated_by_ranges(stored.account["dates"]))
    assert plan.periods == [(1812, 1850), (1960, 2005)]


def test_a_grouping_s_name_gives_its_years_before_its_dates(tmp_path):
    uses = [("mål", "1929", "1929-1965", "a", "mål", "0:3"), ("mål", "", "1970", "b", "mål", "0:3")]
    note, *documents = wug.read(graph_in(tmp_path, uses))
    assert [(each.year, each.last_year) for each in documents] == [(1929, 1965), (1970, 1970)]
    assert isinstance(note, Note)
    assert "[[1929, 1965], [1970, 1970]]" in note.text


def test_a_target_that_is_markup_is_left_out(tmp_path):
    uses = [*USES, ("mål", "1850", "1", "e", "ett <br> to", "4:8")]
    assert [type(item) for item in wug.read(graph_in(tmp_path, uses))] == [*[Document] * 4, LeftOut]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("mål", "1850", "1", "e", "mål", "0:4"), "line 6 has '0:4' as its indexes_target_token"),
        (("mål", "1850", "1", "e", "mål", "2:2"), "among the 3 characters"),
        (("mål", "1850", "1", "e", "mål", "0-3"), "start:end"),
        (("mål", "1850", "1", "a", "mål", "0:3"), "line 6 repeats the identifier 'a' of .*line 2"),
        (("mål", "1850", "", "e", "mål", "0:3"), "as its grouping"),
        (("mål", "1850", "1", "e", "mål"), "line 6 has 5 cells"),
        (("mål", "1850", "1", "e", "et", "mål", "0:3"), "line 6 has 7 cells"),
        (("mål", "1970", "1", "e", "mål", "0:3"), r"1 \(1812-1970\) and 2 \(1960-2005\) overlap"),
        (("mål", "", "3", "e", "mål", "0:3"), "No use in the grouping 3 has a year"),
    ],
)
def test_a_faulty_use_is_named(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        list(wug.read(graph_in(tmp_path, [*USES, row])))


@pytest.mark.parametrize(
    ("row", "message"),
    [(("a", "z", 1), "a use of mål"), (("a", "b", 5), "from 1 to 4"), (("a", "b", "?"), "number")],
)
def test_a_faulty_judgment_is_named(tmp_path, row, message):
    with pytest.raises(InputError, match=f"judgments.csv, line 2 .*{message}"):
        UsageGraph(graph_in(tmp_path, judgments=[row])).judgments("mål")


def test_a_folder_must_hold_one_whole_graph(tmp_path):
    with pytest.raises(InputError, match="not a word usage graph"):
        UsageGraph(tmp_path)
    shutil.rmtree(graph_in(tmp_path / "one") / "stats")
    with pytest.raises(InputError, match="no stats/opt/stats_groupings"):
        UsageGraph(tmp_path).graded_change()
    (graph_in(tmp_path / "two") / "data/mål/uses.csv").write_text(" ".join(HEADER))
    with pytest.raises(InputError, match="holds 2 word usage graphs"):
        UsageGraph(tmp_path)
    with pytest.raises(InputError, match="with tabs between them"):
        UsageGraph(tmp_path / "two")


def test_the_source_needs_a_path_and_keeps_repeats():
    assert Corpus(source="wug", path="graph").repeats == "keep"
    with pytest.raises(ValueError, match="`path` must name"):
        Corpus(source="wug")


AROUND = st.lists(
    st.sampled_from([*"a語é \"',;\x85\u2028😀", "mål", "&amp;", "<i>", "<br>", "\\n"]), max_size=8
).map("".join)


@settings(deadline=None)
@given(
    st.lists(st.tuples(AROUND, AROUND), min_size=1, max_size=4),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_any_context_keeps_its_target(contexts, encoding, newline):
    uses = [
        (
            "mål",
            "",
            "1900-1950",
            n,
            f"{before} MÅL {after}.",
            f"{len(before) + 1}:{len(before) + 4}",
        )
        for n, (before, after) in enumerate(contexts)
    ]
    with tempfile.TemporaryDirectory() as folder:
        graph_in(Path(folder), uses, encoding=encoding, newline=newline)
        read_documents.run(wug, {"path": folder}, out := Path(folder, "out"), "no", repeats="keep")
        assert [use.context for use in UsageGraph(folder).uses] == [use[4] for use in uses]
        rows = pq.read_table(StoredCorpus(out).documents_file).to_pylist()
        texts = StoredCorpus(out).texts_file.read_bytes()
    assert len(rows) == len(uses)
    for row in rows:
        start, end = map(int, dict(row["metadata"])["target"].split(":"))
        assert texts[row["text_start"] :].decode()[start:end] == "MÅL"
