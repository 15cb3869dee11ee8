"""What is done to a file: paths, limits, rows and corpora."""
