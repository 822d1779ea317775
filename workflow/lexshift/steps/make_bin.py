"""One bin of one condition, in the vocabulary's ids."""

from pathlib import Path
from types import ModuleType
from typing import Any

from lexshift.corpus.selection import recode, word_uses
from lexshift.steps.arrays import read_array, write_segments
from lexshift.steps.samples import sample_source


def run(
    condition: ModuleType, key: int, samples: list[Path], vocabulary: Path, out: Path, **own: Any
) -> None:
    sources = {int(read_array(path, "years_covered")[0]): sample_source(path) for path in samples}
    segments = condition.make_bin(sources, key, **own).undated()
    new_ids = read_array(vocabulary, "new_ids")
    recode(segments, new_ids)
    write_segments(out, segments, uses=word_uses(segments, int(new_ids.max()) + 1))
    print(f"{segments.size:,} tokens in {len(segments):,} segments")
