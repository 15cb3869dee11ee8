"""The few edits that an editor would make, each grounded in the articles."""
