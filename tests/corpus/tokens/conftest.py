from types import SimpleNamespace

import numpy as np
import pytest

from lexshift.corpus.document import Document
from lexshift.design.comparisons import Slice
from lexshift.steps.corpus import read_documents
from lexshift.store.arrays import read_words
from lexshift.store.corpus import StoredCorpus
from lexshift.store.files import read_json
from lexshift.store.text import open_text


@pytest.fixture(scope="session")
def counted(tmp_path_factory):
    """Read texts or documents, a year apart, and give what was counted."""
    folder = tmp_path_factory.mktemp("counted") / "corpus"

    def run(*texts, **settings):
        documents = [
            Document(f"d{at}", 1900 + at, text, place=f"d{at}") if isinstance(text, str) else text
            for at, text in enumerate(texts)
        ]
        read_documents.run(SimpleNamespace(read=lambda: documents), {}, folder, **settings)
        text = open_text(corpus := StoredCorpus(folder))
        words = np.array(read_words(corpus.words_file))
        (segments,) = text.parts(everything := Slice([(1, 9999)]), with_spans=True)
        quoted = text.sentences(segments, np.arange(len(segments.tokens)), [])
        return SimpleNamespace(
            sentences=[
                " ".join(row) for row in np.split(words[segments.tokens], segments.starts[1:-1])
            ],
            tokens=[
                (word, match)
                for word, (_, _, match, _) in zip(
                    words[segments.tokens].tolist(), quoted, strict=True
                )
            ],
            quoted=quoted,
            tallies=dict(zip(words.tolist(), text.tallies(everything).T.tolist(), strict=True)),
            changes=corpus.account["changes"],
            left_out=read_json(corpus.left_out_file),
        )

    return run
