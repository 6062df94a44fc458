"""Combining systems: the methods, their settings, and the trace that each leaves."""
