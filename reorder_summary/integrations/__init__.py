"""Reorder from within spaCy or LangChain, or reorder what another summariser returned."""
