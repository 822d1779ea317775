"""Which segments make up each bin."""
