"""Train joint."""
