"""The Review tab, and its curves in the Merge tab's dock."""
