"""The shell of the report, and what all figures share."""
