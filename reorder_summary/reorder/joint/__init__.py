"""One pass over a whole set of sentences."""
