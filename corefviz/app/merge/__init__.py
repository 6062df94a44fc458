"""The Merge tab: an ensemble's merges, one at a time."""
