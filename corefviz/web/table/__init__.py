"""A table of results on screen."""
