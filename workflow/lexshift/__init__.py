"""Measure how words change meaning, and how much of that is noise."""
