"""File formats, a module each, and the opening of files."""
