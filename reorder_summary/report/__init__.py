"""Everything that is drawn for people: the page, tables and plots."""
