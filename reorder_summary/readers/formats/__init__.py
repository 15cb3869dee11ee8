"""One module for each format: a file in, articles or rows out."""
