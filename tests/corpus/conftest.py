import numpy as np
import pytest

from lexshift.corpus.readers import collection
from lexshift.steps.corpus import read_documents
from lexshift.store.arrays import read_segments, read_words
from lexshift.store.corpus import StoredCorpus


@pytest.fixture
def read(tmp_path):
    """Write these files, read them, and give each year's sentences."""

    def run(files, language=None, where=None, stop_words=False, repeats="once", **reading):
        for name, content in files.items():
            file = tmp_path / "in" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        reading["path"] = str(tmp_path / "in" / (name if len(files) == 1 else ""))
        out = tmp_path / "corpus"
        read_documents.run(collection, reading, out, language, where, stop_words, repeats=repeats)
        corpus = StoredCorpus(out)
        words = np.array(read_words(corpus.words_file))
        years = {y: read_segments(corpus.year_file(y)) for y in corpus.tokens_by_year}
        return {
            year: [" ".join(row) for row in np.split(words[found.tokens], found.starts[1:-1])]
            for year, found in years.items()
        }

    return run
