"""One trained model that says which sentence comes next, for ordering, picking and editing."""
