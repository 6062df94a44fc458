"""Linking models: each takes a document's mentions and groups them into entities."""
