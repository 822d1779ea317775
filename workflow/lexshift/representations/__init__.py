"""Word vectors of one bin."""
