"""Readers, conditions and representations by name.

Entries name their modules and import nothing, so a job depends on the one module that it uses.
"""

from typing import Literal, NamedTuple


class Condition(NamedTuple):
    module: str
    draws_on: Literal["own period", "all periods", "pool"]


class Representation(NamedTuple):
    module: str
    made_from: str  # "bin", or another representation


READERS = {
    "documents": "lexshift.corpus.readers.documents",
    "sotu": "lexshift.corpus.readers.sotu",
}

NGRAMS = "google-ngrams"  # a source with rules of its own, since it comes in shards

CONDITIONS = {
    "genuine": Condition("lexshift.conditions.genuine", "own period"),
    "shuffle": Condition("lexshift.conditions.shuffle", "all periods"),
    "subsample": Condition("lexshift.conditions.subsample", "pool"),
}

REPRESENTATIONS = {
    "counts": Representation("lexshift.representations.counts", "bin"),
    "ppmi": Representation("lexshift.representations.ppmi", "counts"),
    "svd": Representation("lexshift.representations.svd", "ppmi"),
    "sgns": Representation("lexshift.representations.sgns", "bin"),
}

LAWS = ("conformity", "innovation", "prototypicality")
