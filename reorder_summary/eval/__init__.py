"""Score a summary, and compare reorderers."""
