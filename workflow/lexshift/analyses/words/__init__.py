"""Which words changed: a permutation test of their contexts. Start at word_test.py."""
