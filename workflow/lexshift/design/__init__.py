"""Which text is set against which: periods, comparisons and the control conditions."""
