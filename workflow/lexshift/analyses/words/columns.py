"""The columns that every comparison's evidence has."""

from lexshift.uses.excerpts import Excerpt

CONTEXT_COLUMNS = ["word", "direction", "context", "contribution"]
QUOTATION_COLUMNS = ["word", "side", "context", "year", "document", "count", *Excerpt._fields]
