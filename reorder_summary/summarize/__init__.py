"""Rank sentences, drop repeats, and fill a budget."""
