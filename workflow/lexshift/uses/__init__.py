"""Finding and quoting the uses of a word."""
