"""Arguments that commands share, or that must parse before their heavy command loads."""
