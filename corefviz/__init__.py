"""Combine, score and explore coreference resolvers."""
