"""Any law of semantic change, against a control of shuffled documents."""
