"""Reorderers, decoders and model folders."""
