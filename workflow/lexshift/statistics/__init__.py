"""Models and tests on the measures."""
