"""The judge: what a sentence costs a reader, after those above it."""
