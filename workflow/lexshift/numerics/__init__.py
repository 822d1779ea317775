"""Numerical methods that know nothing of words."""
