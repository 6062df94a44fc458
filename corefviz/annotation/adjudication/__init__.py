"""Settling what annotators dispute. Unlike a review it learns nothing: only logic follows."""
