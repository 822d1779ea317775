"""The steps that this analysis's rules run."""
