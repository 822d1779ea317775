"""Sequences of words that count as one term."""

import re
from collections.abc import Iterable, Mapping
from typing import cast

import numpy as np
lazy from scipy import sparse

from lexshift.corpus.language import HAN
from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.corpus.selection import word_uses
from lexshift.corpus.tokens.chinese import with_word_breaks
from lexshift.corpus.tokens.forms import GAP_BITS, Kind
from lexshift.corpus.tokens.lexicon import Lexicon
from lexshift.corpus.tokens.scanner import ADJACENT, running_text, scan
from lexshift.corpus.tokens.sentences import ABSORBED
from lexshift.numerics.kernel import kernel

Phrases = Mapping[tuple[str, ...], str]  # the words of each, and its name

FEWEST_USES = 20
LEAST_ASSOCIATION = 0.5
_FUNCTION_WORDS = (
    100  # stop words among so many commonest words are part of no phrase that is found
)


def listed_phrases(listed: Iterable[str], lexicon: Lexicon) -> Phrases:
    """Read as the corpus was, so that they match whatever its words are."""
    phrases = {}
    for phrase in listed:
        text = with_word_breaks(phrase.replace("_", " ").encode(), lexicon.definition.language)
        forms = scan([text], running_text()).forms.to_pylist()
        # A file's own tokens or lemmas may keep the phrase as it is typed.
        for kind, parts in (("running", forms), ("tokenised", phrase.split())):
            spelt = [word for form in parts for word, *_ in lexicon.pieces(cast(Kind, kind), form)]
            for words in (spelt, [lexicon.word_of(word, word) for word in spelt]):
                if len(words) > 1:
                    phrases[tuple(words)] = lexicon.definition.word_of(phrase)
    return phrases


def found_phrases(parts: Iterable[Segments], lexicon: Lexicon) -> Phrases:
    """Pairs of words with a high normalised pointwise mutual information."""
    words, uses = list(lexicon.ids), lexicon.uses
    may_join = uses >= FEWEST_USES
    commonest = np.flatnonzero(uses >= np.sort(uses)[-_FUNCTION_WORDS:][0])
    may_join[[word for word in commonest if words[word] in lexicon.stop_words]] = False
    pairs = sparse.csr_array((len(words), len(words)), dtype=np.int64)
    uses = np.zeros(len(words), np.int64)
    for part in parts:
        uses += word_uses(part, len(words))
        joinable = may_join[part.tokens] & (part.tokens != NO_WORD)
        at = np.flatnonzero(
            joinable[:-1] & joinable[1:] & (part.spans["cue"][1:] & GAP_BITS == ADJACENT)
        )
        pairs += sparse.csr_array(
            (np.ones_like(at), (part.tokens[at], part.tokens[at + 1])), pairs.shape
        )
    cells, shares = pairs.tocoo(), uses / uses.sum()
    together = cells.data / uses.sum()
    association = np.log(together / shares[cells.row] / shares[cells.col]) / -np.log(together)
    kept = (cells.data >= FEWEST_USES) & (association >= LEAST_ASSOCIATION)
    found = [(words[a], words[b]) for a, b in zip(cells.row[kept], cells.col[kept], strict=True)]
    return {pair: ("" if re.match(HAN, pair[0]) else "_").join(pair) for pair in found}


class PhraseJoiner:
    """A tree of the phrases. Its edges are sorted, and named by their node and their word."""

    def __init__(self, phrases: Phrases, ids: Mapping[str, int]) -> None:
        edges: dict[int, int] = {}
        names = {}
        for words, name in phrases.items():
            if all(word in ids for word in words):
                node = 0
                for word in words:
                    node = edges.setdefault(node << 32 | ids[word], len(edges) + 1)
                names[node] = ids[name]
        self._edges, self._nodes = np.array(sorted(edges.items()), np.int64).reshape(-1, 2).T.copy()
        self._names = np.array([names.get(node, -1) for node in range(len(edges) + 1)])
        self.uses = np.zeros(len(ids), np.int64)  # of each phrase, by its name's id

    def join(self, documents: Segments) -> None:
        """Let the first word of each phrase stand for it. The longest wins, from the left."""
        if len(self._edges):
            _join(
                documents.tokens, documents.spans, self._edges, self._nodes, self._names, self.uses
            )


@kernel
def _join(
    tokens: np.ndarray,
    spans: np.ndarray,
    edges: np.ndarray,
    nodes: np.ndarray,
    names: np.ndarray,
    uses: np.ndarray,
) -> None:
    for first in range(len(tokens)):
        node, last, name = 0, first, -1
        for at in range(first, len(tokens)):
            if tokens[at] < 0 or (at > first and spans[at]["cue"] & GAP_BITS != ADJACENT):
                break
            edge = np.searchsorted(edges, node << 32 | tokens[at])
            if edge == len(edges) or edges[edge] != node << 32 | tokens[at]:
                break
            node = nodes[edge]
            if names[node] >= 0:
                last, name = at, names[node]
        if name >= 0:
            end = spans[last]["start"] + spans[last]["length"]
            spans[first]["length"] = min(end - spans[first]["start"], 0xFFFF)
            tokens[first], tokens[first + 1 : last + 1] = name, ABSORBED
            uses[name] += 1
