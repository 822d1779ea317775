"""The document shuffle: whole documents (for n-grams, years) in random order, cut into bins.

Words cluster in documents, so periods differ more than sentence-shuffled bins do even when nothing
has changed. This control keeps that clustering.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexshift.corpus.segments import Segments, concatenate
from lexshift.corpus.selection import take
from lexshift.design.dealing import Source, deal
from lexshift.randomness import stream


@dataclass(frozen=True)
class DocumentSizes:
    """The sampled documents or years, in rising order of their ids."""

    ids: np.ndarray
    sizes: np.ndarray
    periods: np.ndarray  # as positions among the sources


def document_sizes(sources: Sequence[Source]) -> DocumentSizes:
    def one(period: int, segments: Segments) -> np.ndarray:
        sizes = np.bincount(segments.origins, segments.targets * segments.weights)
        ids = np.flatnonzero(sizes)
        return np.array([ids, sizes[ids], np.full(len(ids), period)], np.int64)

    return DocumentSizes(
        *np.hstack([one(period, each.load()) for period, each in enumerate(sources)])
    )


def make_bin(
    sources: Sequence[Source], documents: DocumentSizes, position: int, seed: int, replicate: int
) -> Segments:
    """The bin at `position` in one replicate. It has the size of a genuine bin."""
    rng = stream(seed, "documents", replicate)
    order = rng.permutation(len(documents.ids))
    ends = np.empty_like(documents.sizes)
    ends[order] = np.cumsum(documents.sizes[order])
    begins = ends - documents.sizes
    cuts = np.cumsum([0, *(source.size for source in sources)])
    # Neighbouring cuts share a document, so the bins are put in random order too.
    stretch = int(rng.permutation(len(sources))[position])
    low, high = cuts[stretch], cuts[stretch + 1]
    needed = np.flatnonzero((begins < high) & (ends > low))

    def sentences(segments: Segments) -> Iterator[Segments]:
        firsts = np.searchsorted(segments.documents, segments.documents)
        within = segments.starts[:-1] - segments.starts[firsts]
        places = begins[np.searchsorted(documents.ids, segments.documents)] + within
        yield take(segments, np.flatnonzero((low <= places) & (places < high)))

    def ngrams(segments: Segments, wanted: np.ndarray) -> Iterator[Segments]:
        # N-grams are stored by spelling, so a year that a cut runs through is parted at random.
        for document in wanted:
            year = take(
                segments, np.flatnonzero(segments.years == documents.ids[document])
            ).undated()
            shares = np.diff(cuts.clip(begins[document], ends[document])).tolist()
            parting = stream(seed, "documents", replicate, document)
            yield deal([Source.of(year)], shares, stretch, parting)

    def parts(period: int) -> Iterator[Segments]:
        segments = sources[period].load()
        wanted = needed[documents.periods[needed] == period]
        yield from ngrams(segments, wanted) if segments.are_ngrams else sentences(segments)

    periods = np.unique(documents.periods[needed]).tolist()
    return concatenate(part.undated() for period in periods for part in parts(period))
