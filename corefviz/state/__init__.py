"""Saved states, and the list of inputs that they hold. Commands read them too."""
