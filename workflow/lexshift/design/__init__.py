"""Which text is set against which: periods, comparisons and the control conditions."""

COMPARED = ("genuine", "shuffle")  # the conditions that have a bin for each period
