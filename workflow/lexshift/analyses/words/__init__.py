"""Which words changed, or differ between groups: the general test, on their contexts.

Read word_test.py (one comparison), counting.py and contexts.py (the arithmetic), evidence.py
(contexts and quotations), and then tables.py, timeline_step.py and timeline.py (all comparisons).
"""

FEWEST_USES = 20  # on each side, of a word that is tested
