"""Voilà, its token and its kernels."""
