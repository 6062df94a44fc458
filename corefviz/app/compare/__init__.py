"""The Compare tab: which way of combining the systems wins."""
