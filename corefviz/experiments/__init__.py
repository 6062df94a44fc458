"""The papers' experiments and their tables."""
