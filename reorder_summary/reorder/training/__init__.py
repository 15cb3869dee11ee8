"""Training. `settings`, `pairs` and `data` import without the `train` extra."""
