"""One theme, and figures drawn from tidy tables."""
