"""What is done to a string: clean, split, stem, and match back to a source."""
