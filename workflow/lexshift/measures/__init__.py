"""Change and its predictors, word by word."""
