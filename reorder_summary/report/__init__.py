"""One HTML page that shows what a reorderer did to a summary."""
