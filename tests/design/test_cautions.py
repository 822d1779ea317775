import numpy as np
import pandas as pd
import pytest

from helpers import WORDS
from lexshift.design.cautions import cautions, uneven_text


def test_cautions_come_from_the_data():
    documents = pd.DataFrame({"id": list("abcdefghij"), "period": ["early"] * 5 + ["late"] * 5})
    documents["tokens"] = [6, 1, 1, 1, 1, 2, 2, 2, 2, 2]
    metadata = pd.DataFrame(
        {"author": list("pqrstuuuvw"), "mode": ["written"] * 6 + ["spoken"] * 4}
    )
    metadata["even"] = list("xyyyyxxyyy")
    small, document, author, mode = cautions(documents, metadata, "author", size=5000)
    assert "5,000 tokens are small" in small
    assert document.endswith("a has 60% of early.")
    assert author.endswith("p has 60% of early; u has 60% of late.")
    assert "mode shifts" in mode
    assert (
        cautions(
            documents.assign(tokens=1), metadata[["author"]][:5].reindex(range(10)), "author", 10**7
        )
        == []
    )


def sample(words, seed, tokens=20_000):
    chances = 1 / np.arange(1, len(words) + 1)
    return np.random.default_rng(seed).choice(words, tokens, p=chances / chances.sum())


def with_misreadings(text):
    rng = np.random.default_rng(0)
    return [
        "".join(rng.permutation(list(word * 2))) if rng.random() < 0.03 else word for word in text
    ]


@pytest.mark.parametrize(
    ("accident", "expected"),
    [
        (list, None),
        (with_misreadings, "Words seen only once make up 2."),
        (lambda text: np.char.replace(text, "k", "c"), "differ sharply in their characters"),
        (lambda text: [word.translate(str.maketrans("aeo", "αεο")) for word in text], "characters"),
    ],
)
def test_a_period_whose_text_is_of_another_kind_gets_a_caution(accident, expected):
    periods = [sample(WORDS, 1), accident(sample(WORDS, 2))]
    words, ids = np.unique(np.concatenate(periods), return_inverse=True)
    uses = np.array([np.bincount(half, minlength=len(words)) for half in np.split(ids, 2)])
    found = uneven_text(["early", "late"], uses, words.tolist())
    assert [expected in caution for caution in found] == [True] * bool(expected)
