"""From samples to bins, their vectors, and change."""
