"""What keeps a large corpus within a job's memory and its cores busy changes no answer."""

from types import SimpleNamespace

import numpy as np
import pytest

from helpers import generated_documents
from lexshift.analyses.words import contexts
from lexshift.analyses.words.counting import count_blocks
from lexshift.corpus.document import Document, LeftOut
from lexshift.corpus.segments import NO_WORD
from lexshift.design.comparisons import Comparison, Slice
from lexshift.design.periods import make_plan
from lexshift.randomness import stream
from lexshift.steps.corpus import read_documents
from lexshift.store import document_text, document_writer
from lexshift.store.corpus import StoredCorpus
from lexshift.store.text import open_text
from lexshift.uses import quotations
from lexshift.uses.compared_text import ComparedText
from lexshift.uses.excerpts import excerpt
from lexshift.uses.word_index import WordIndex

PERIODS = [(1900, 1904), (1905, 1919)]


def read(folder, threads=1):
    found = []
    for row in generated_documents(range(1900, 1920), sentences=40).itertuples():
        found += [
            Document(row.doc_id, row.year, f"{row.text} Fish &amp; chips.", place=row.doc_id),
            Document(f"{row.Index}", row.year, "1234", place=f"{row.Index}")
            if row.Index == 7
            else LeftOut("not a document", f"{row.Index}", "it describes the corpus"),
        ]
    read_documents.run(SimpleNamespace(read=lambda: found + found[:1]), {}, folder, threads=threads)
    return StoredCorpus(folder)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return read(tmp_path_factory.mktemp("large") / "corpus")


def test_threads_and_batches_store_the_same_bytes(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(document_writer, "BATCH_DOCUMENTS", 3)
    in_parallel = read(tmp_path / "corpus", threads=4)
    one, several = (
        {file.name: file.read_bytes() for file in each.folder.rglob("*.*")}
        for each in (corpus, in_parallel)
    )
    assert len(one) == 25
    assert one == several


def test_a_side_in_parts_is_counted_as_it_is_whole(corpus, monkeypatch):
    def counted():
        sides = Comparison("headline", [Slice([period]) for period in PERIODS], "document")
        compared = ComparedText(WordIndex(open_text(corpus), ["fish chips"]), sides)
        counts = count_blocks(compared, stream(0))
        return counts.uses, np.array([block.toarray() for block in counts.blocks])

    whole = counted()
    monkeypatch.setattr(document_text, "PART_TOKENS", 2000)
    sizes = [part.size for part in open_text(corpus).parts(Slice(PERIODS))]
    assert max(sizes) < 2500 < sum(sizes) / 3
    for in_parts, expected in zip(counted(), whole, strict=True):
        np.testing.assert_array_equal(in_parts, expected)


def compared_in(corpus):
    sides = Comparison("headline", [Slice([period]) for period in PERIODS], "document")
    return ComparedText(WordIndex(open_text(corpus), []), sides)


def test_common_words_are_sliced_in_fewer_stacks_with_the_same_products(corpus, monkeypatch):
    counts = count_blocks(compared_in(corpus), stream(0))
    words = counts.measurable()
    monkeypatch.setattr(contexts, "words_at_once", lambda layout: 5)
    usual = np.concatenate([k for k, _ in counts.products(words)])
    assert len(next(counts._sliced_together(words, 5))) == 40
    monkeypatch.setattr(contexts, "_ENTRIES_AT_ONCE", 1)
    assert len(next(counts._sliced_together(words, 5))) == 5
    np.testing.assert_array_equal(np.concatenate([k for k, _ in counts.products(words)]), usual)


def test_of_many_parts_only_a_better_use_is_looked_up(corpus, monkeypatch):
    monkeypatch.setattr(document_text, "PART_TOKENS", 500)
    compared, later, looked_up = compared_in(corpus), Slice([PERIODS[1]]), []
    monkeypatch.setattr(quotations, "excerpt", lambda *cut: looked_up.append(1) or excerpt(*cut))
    words, any_context = np.arange(10), np.full((len(compared.words), 1), NO_WORD)
    found = quotations.quotations(compared, later, words, any_context, seed=0)

    merits, years = [], []
    for part, _ in compared.parts(later):
        places, merit = quotations._choose_uses(
            part, any_context, stream(0, "quotations", *later.periods)
        )
        merits.append(merit[words, 0])
        years.append(part.years[part.rows_of(places[words, 0])])
    assert found["year"].tolist() == np.array(years)[np.argmax(merits, axis=0), words].tolist()
    assert len(looked_up) < np.count_nonzero(merits) / 2


def test_a_sample_of_parts_has_its_size_and_draws_evenly_on_them(corpus, monkeypatch):
    monkeypatch.setattr(document_text, "PART_TOKENS", 2000)
    plan = make_plan(corpus.tokens_by_year, PERIODS)
    samples = [open_text(corpus).sample(PERIODS[1], plan, seed) for seed in range(20)]
    assert [sample.size for sample in samples] == pytest.approx([plan.size] * 20, abs=5)
    drawn = sum(np.bincount(sample.years - 1905, sample.targets, 15) for sample in samples)
    written = np.array([corpus.tokens_by_year[year] for year in range(1905, 1920)])
    assert drawn / drawn.sum() == pytest.approx(written / written.sum(), rel=0.2)


def test_plantings_get_a_sample_of_a_very_large_side_only(corpus, monkeypatch):
    small = make_plan(corpus.tokens_by_year, PERIODS).size
    monkeypatch.setattr(document_text, "_UNWEIGHTED_TOKENS", small + 500)
    text = open_text(corpus).unweighted([Slice([period]) for period in PERIODS], stream(0))
    assert np.bincount(text.years > 1904, text.targets).tolist() == [small, small + 500]
