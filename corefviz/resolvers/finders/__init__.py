"""Mention finders: each takes a document and gives its spans."""
