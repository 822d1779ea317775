"""Formats that give each token with its lemma and tag."""
