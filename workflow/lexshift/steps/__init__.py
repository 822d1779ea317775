"""The steps that all analyses build on. A step reads files, calls a method, and writes files."""
