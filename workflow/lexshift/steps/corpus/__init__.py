"""From the user's files to periods, their samples and a vocabulary."""
