"""Dated text, turned into segments of word ids."""
