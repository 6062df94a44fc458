"""Views that replay a trace in the browser."""
