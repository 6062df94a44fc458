"""Keeps a user's words as text in a plotly figure."""

from html import escape


def as_text(name: str) -> str:
    """Plotly reads tags as markup, and a pair of dollar signs as TeX."""
    return escape(name, quote=False).replace("$", "&#36;")
