"""The learned ensemble: whom to trust, for mentions and for links."""
