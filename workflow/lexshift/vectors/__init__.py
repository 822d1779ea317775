"""Word vectors of a bin, their change between bins, and its predictors."""
