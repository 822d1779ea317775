"""Any law of semantic change, against a control of shuffled documents."""

CONTROLS = 5  # shuffles of the documents
