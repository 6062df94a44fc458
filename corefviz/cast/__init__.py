"""Who is in a text: the names of its entities, and where they are likely wrong."""
