"""Coreference metrics: counts per document, and scores from their sums."""
