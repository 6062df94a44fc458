"""Guided review: asking where the systems disagree, and learning whom to trust from that."""
