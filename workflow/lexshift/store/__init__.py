"""How lexshift keeps its files."""
