"""The word test's false positives and power on the study's own text."""
