"""The pointer network with pairwise modules."""
