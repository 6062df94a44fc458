"""Learning curves, replayed."""
