"""Readers, sentence splitting, and the Sentence and Document types."""
