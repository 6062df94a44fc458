"""What a linking model sees: the attributes of each mention, and the features of each link."""
