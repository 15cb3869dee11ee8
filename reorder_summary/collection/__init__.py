"""The articles of one summary, analysed once for all who ask."""
