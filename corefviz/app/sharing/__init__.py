"""Saved states, standalone pages and the Export dialog."""
