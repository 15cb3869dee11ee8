"""Every English word list and rule."""
