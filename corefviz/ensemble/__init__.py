"""Collaborative partitioning (Uryupina and Moschitti 2017)."""
