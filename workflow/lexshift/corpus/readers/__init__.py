"""Readers of dated documents. Each has `read(**settings)`, which yields documents."""
