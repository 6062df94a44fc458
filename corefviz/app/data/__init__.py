"""The Data tab: the user's systems and key."""
