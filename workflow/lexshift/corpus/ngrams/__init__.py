"""Google Books 5-grams."""
