"""The dashboard: its state, its tabs and its server."""
