"""Figures 1 to 3."""
