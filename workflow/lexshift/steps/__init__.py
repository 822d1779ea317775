"""The only layer that reads and writes a study's files."""
