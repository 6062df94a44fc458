"""The Export dialog, and saving and reopening the dashboard's state."""
