"""Train pointer."""
