"""What the Review and Entities tabs share: one session, and the gestures that edit a text."""
