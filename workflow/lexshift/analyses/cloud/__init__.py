"""The cloud model: change in how closely a word's neighbours surround it."""
