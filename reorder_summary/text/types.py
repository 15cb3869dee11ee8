"""Pickles made by release 0.1 look for these here."""

from reorder_summary.types import Document, Sentence

__all__ = ["Document", "Sentence"]
