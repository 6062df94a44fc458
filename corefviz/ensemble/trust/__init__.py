"""Whom to trust, for mentions and for links: estimated without a key, or learned from one."""
