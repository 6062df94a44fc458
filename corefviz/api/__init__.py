"""The public calls that need no widget or plot."""
