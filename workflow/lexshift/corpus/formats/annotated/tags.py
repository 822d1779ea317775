"""Parts of speech as in Universal Dependencies. Of other tag sets, only names are recognised."""

import functools
import re

_UNIVERSAL = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
UNIVERSAL = frozenset(_UNIVERSAL.split())
# Penn; CLAWS and TreeTagger; STTS, SUC and others; MULTEXT-East; EAGLES; CGN
_PROPER_NOUN = re.compile(
    r"(NNPS?|NP[S012]?|np[012]?|NE|PM|NAM|NPR|PROP)([-_.:|+].*)?|Np[mfnc-][a-z-]*|NP0000\w|.*eigen.*"
)


@functools.lru_cache(maxsize=10_000)
def universal_tag(tag: str) -> str:
    return tag if tag in UNIVERSAL else "PROPN" if _PROPER_NOUN.fullmatch(tag) else ""
