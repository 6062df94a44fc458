"""A table of results, and its forms as a DataFrame, CSV, Markdown and LaTeX."""
