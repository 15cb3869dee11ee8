"""Train adjonly and allpairs."""
