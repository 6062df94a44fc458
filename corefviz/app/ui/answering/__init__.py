"""What Label and Review share: keys, quoted answers, undoing and contradictions."""
