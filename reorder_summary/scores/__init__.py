"""The scores that rest on a model, and comparisons of reorderers."""
