"""Models that score one pair at a time: adjonly and allpairs."""
