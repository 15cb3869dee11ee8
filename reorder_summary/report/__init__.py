"""Show results to people: as prose, as an HTML page, or as tables and plots."""
