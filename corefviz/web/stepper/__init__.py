"""The panes that step through a trace."""
