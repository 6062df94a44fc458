"""From text that nobody has annotated to the outputs of our three peers."""

CAVEAT = "Our resolvers are small and made for English, so expect mistakes."
NOT_ENGLISH = "not English"
"""A kind of note."""
