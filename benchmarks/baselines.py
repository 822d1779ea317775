"""Each stage as a careful person would write it with the usual libraries."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import svds
from sklearn.utils.extmath import randomized_svd
from statsmodels.regression.mixed_linear_model import MixedLM

from lexshift.corpus.tokens.sentences import LONGEST_SENTENCE
from lexshift.corpus.words import WordDefinition
from lexshift.vectors.space import WINDOW

_STOPS = ".!?…。！？｡؟۔।॥։።፧\u2029"
_END, _NOT_A_WORD = -1, -2


@dataclass(frozen=True)
class Text:
    """Each token's word and sentence."""

    tokens: np.ndarray
    sentences: np.ndarray

    def where(self, kept: np.ndarray) -> Text:
        return Text(self.tokens[kept], self.sentences[kept])


def pattern_for(texts: Iterable[str]) -> re.Pattern[str]:
    """Matches a word or the end of a sentence.

    `re` has no Unicode categories, so those of the texts' characters are spelt out. That is faster
    to match than `\\w`, and is left out of the timings.
    """
    alphabet = set().union(*texts, "a\u03010 ")
    letter, mark, digit, space = (
        re.escape("".join(sorted(c for c in alphabet if unicodedata.category(c)[0] == category)))
        for category in "LMNZ"
    )
    run = f"[{letter}][{letter}{mark}]*"
    stop = rf"[{_STOPS}](?!(?<=[{digit}]\.)[{digit}])"
    return re.compile(rf"{run}(?:['’‘\u00ad\u200c\u200d]{run})*|{stop}|\n[{space}\t\f]*\n")


class _Ids(dict[str, int]):
    """Each written form's id. A form is spelt only once."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def __missing__(self, form: str) -> int:
        if form[0] in _STOPS or form[0] == "\n":
            self[form] = _END
        else:
            word = WordDefinition().word_of(form)
            self[form] = self.words.setdefault(word, len(self.words)) if word else _NOT_A_WORD
        return self[form]


def tokenise(texts: Iterable[str], pattern: re.Pattern[str]) -> tuple[Text, list[str], np.ndarray]:
    """The text, its words in order of appearance, and the number of each token's document."""
    ids = _Ids()
    parts = [
        np.fromiter(
            map(ids.__getitem__, chain(pattern.findall(text.replace("\r\n", "\n")), ".")), np.int32
        )
        for text in texts
    ]
    found = np.concatenate(parts)
    is_end = found == _END
    ends = np.flatnonzero(is_end)
    lengths = np.diff(ends, prepend=-1)
    for end, length in zip(*(a[lengths > LONGEST_SENTENCE] for a in (ends, lengths)), strict=True):
        is_end[end - length + 1 + LONGEST_SENTENCE : end : LONGEST_SENTENCE] = True
    is_word = found >= 0
    documents = np.repeat(np.arange(len(parts), dtype=np.int32), [len(part) for part in parts])
    text = Text(found, np.cumsum(is_end, dtype=np.int32)).where(is_word)
    return text, list(ids.words), documents[is_word]


def counts(text: Text, words: int) -> sparse.csr_array:
    """Pairs are counted in one direction and mirrored. A negative id only holds its slot."""
    lefts, rights = [], []
    for step in range(1, WINDOW + 1):
        left, right = text.tokens[:-step], text.tokens[step:]
        kept = (text.sentences[:-step] == text.sentences[step:]) & ((left | right) >= 0)
        lefts.append(left[kept])
        rights.append(right[kept])
    pairs = np.concatenate(lefts), np.concatenate(rights)
    half = sparse.coo_array((np.ones(len(pairs[0]), np.uint32), pairs), (words, words)).tocsr()
    return half + half.T


def propack(ppmi: sparse.csr_array, dimensions: int) -> np.ndarray:
    left, values, _ = svds(ppmi, dimensions, solver="propack", return_singular_vectors="u", rng=0)
    return (left * values)[:, ::-1]


def randomised(ppmi: sparse.csr_array, dimensions: int) -> np.ndarray:
    left, values, _ = randomized_svd(ppmi, dimensions, n_iter=5, random_state=0)
    return left * values


SVD_SOLVERS = (propack, randomised)


def polysemy(ppmi: sparse.csr_array, words: int) -> np.ndarray:
    """One slice of rows for each word, multiplied by the indicator of its neighbours."""
    graph = (sparse.triu(ppmi, 1) + sparse.tril(ppmi, -1)).tocsr().astype(bool).astype(np.int32)
    links, is_neighbour = np.zeros(words, np.int64), np.zeros(graph.shape[1], np.int32)
    for word in range(words):
        neighbours = graph.indices[graph.indptr[word] : graph.indptr[word + 1]]
        is_neighbour[neighbours] = 1
        links[word] = (graph[neighbours] @ is_neighbour).sum()
        is_neighbour[neighbours] = 0
    degrees = np.diff(graph.indptr[: words + 1]).astype(np.int64)
    return -np.log(np.where(links > 0, links, np.nan) / (degrees * (degrees - 1)))


def mixed_model(predictors: np.ndarray, response: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The intercept and slopes, with a random intercept for each group."""
    design = np.column_stack([np.ones(len(response)), predictors])
    return MixedLM(response, design, pd.factorize(groups)[0]).fit(reml=True).fe_params
