"""What a person says: the store, the constraints that follow, and the sessions that ask."""
