"""What differs from one language to another."""
