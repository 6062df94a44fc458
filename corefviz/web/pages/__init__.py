"""Pages that need neither Python nor a network."""
