"""Paths, and reading and writing corpora in whichever format."""
