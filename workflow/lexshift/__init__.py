"""Measure how words change meaning, and how much of that is noise."""

FORMAT_VERSION = 1
"""Of the files in results/<name>/."""
