"""Any corpus as one bin, for benchmarks of single stages."""

import tempfile
from pathlib import Path

from lexshift.conditions.dealing import draw
from lexshift.corpus.document import Document
from lexshift.corpus.readers import documents, sotu
from lexshift.corpus.segments import Segments
from lexshift.corpus.selection import recode, word_uses
from lexshift.corpus.tokeniser import Tokeniser
from lexshift.corpus.vocabulary import Vocabulary, choose_vocabulary
from lexshift.randomness import stream
from lexshift.steps import layout, read_documents
from lexshift.steps.arrays import read_words
from lexshift.steps.sources import source


def documents_of(corpus: str) -> list[Document]:
    """The documents at a path, or for "sotu" those of the default study."""
    if corpus == "sotu":
        return [document for document in sotu.read() if 1820 <= document.year <= 1919]
    return [found for found in documents.read(corpus) if isinstance(found, Document)]


def sampled_corpus(path: str, tokens: int) -> tuple[Segments, Vocabulary]:
    """A sample of at most `tokens` from all years, in the ids of its own vocabulary."""
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus")
        read_documents.run(documents, {"path": path}, corpus)
        sizes = layout.by_year(corpus, "tokens")
        years = [source(layout.year_file(corpus, year)) for year in sizes]
        segments = draw(years, min(tokens, sum(sizes.values())), stream(0, "benchmark"))
        words = read_words(corpus / layout.WORDS)
    uses = word_uses(segments, len(words))
    vocabulary, new_ids = choose_vocabulary(words, uses, 1, size=100_000, analysed=10_000)
    recode(segments, new_ids)
    return segments, vocabulary


def ranked(documents: list[Document]) -> tuple[Segments, list[str]]:
    """All the documents' sentences, with words numbered by frequency, and those words."""
    tokeniser = Tokeniser()
    segments, _ = tokeniser.encode(documents)
    vocabulary, new_ids = choose_vocabulary(
        list(tokeniser.ids), tokeniser.tallies[0], 1, 10**6, 10**6
    )
    recode(segments, new_ids)
    return segments, vocabulary.words
