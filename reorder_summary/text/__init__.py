"""What is done to a string in any language: clean it, split it, and find it in a text."""
