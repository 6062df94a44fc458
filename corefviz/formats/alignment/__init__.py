"""Lining up several corpora: first their documents, by name or by text, and then their tokens."""

from corefviz.formats.alignment.aligned import AlignedDocument, Alignment, align

__all__ = ["AlignedDocument", "Alignment", "align"]
