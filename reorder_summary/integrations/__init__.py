"""Bridges to other libraries. None of them is a required dependency."""
