"""A module for each method in the registry."""
