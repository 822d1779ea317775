"""Which words changed: a permutation test of their contexts.

Read word_test.py (one comparison), statistic.py and contexts.py (the arithmetic), evidence.py
(contexts and quotations), and then tables.py (all comparisons).
"""
