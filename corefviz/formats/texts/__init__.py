"""Lining up copies of a text by their characters, where their tokens or their names differ."""
