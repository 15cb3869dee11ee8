"""Pickles made by release 0.1 look for this here."""

from reorder_summary.scoring import OrderScorer

__all__ = ["OrderScorer"]
