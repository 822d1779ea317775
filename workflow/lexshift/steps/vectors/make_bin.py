"""One bin of one condition, in the vocabulary's ids."""

from pathlib import Path
from types import ModuleType
from typing import Any

from lexshift.corpus.selection import recode, word_uses
from lexshift.store.arrays import VocabularyFile, read_array, write_segments
from lexshift.store.samples import sample_source


def run(
    dealer: ModuleType,
    key: int,
    samples: list[Path],
    vocabulary: VocabularyFile,
    out: Path,
    **settings: Any,
) -> None:
    sources = {int(read_array(path, "years_covered")[0]): sample_source(path) for path in samples}
    segments = dealer.make_bin(sources, key, **settings).undated()
    recode(segments, vocabulary.new_ids)
    write_segments(out, segments, uses=word_uses(segments, len(vocabulary)))
    print(f"{segments.size:,} tokens in {len(segments):,} segments")
