"""From a document's text to its words.

Each text is cleaned and scanned into *forms*, such as `Co-operation` or `l'eau` (forms.py). Once
the whole corpus has been seen, each distinct form is split and spelt as words (splitting.py and
lexicon.py). Then repeats are taken out, phrases joined, and the words cut into sentences.
"""
