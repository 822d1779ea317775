"""What the Snakefile needs to wire the steps together."""
