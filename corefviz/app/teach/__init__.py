"""The Teach tab: how scores work, and how to break an ensemble."""
