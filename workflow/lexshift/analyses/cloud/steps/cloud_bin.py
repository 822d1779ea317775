"""Each analysed word's nearest neighbours in one bin, as the cloud model trains them."""

from pathlib import Path

from lexshift.analyses.cloud.neighbourhoods import neighbourhoods
from lexshift.randomness import stream
from lexshift.store.arrays import VocabularyFile, read_array, read_segments, write_arrays
from lexshift.store.corpus import StoredCorpus


def run(
    seed: int,
    condition: str,
    key: int,
    bin: Path,
    corpus: StoredCorpus,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    stop_words = vocabulary.new_ids[read_array(corpus.words_file, "is_stop")]
    rng = stream(seed, "cloud", condition, key)
    neighbours, similarities = neighbourhoods(read_segments(bin), vocabulary, stop_words, rng)
    uses = read_array(bin, "uses")[: vocabulary.analysed]
    write_arrays(out, neighbours=neighbours, similarities=similarities, uses=uses)
