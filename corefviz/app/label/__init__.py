"""The Label tab: a person as the oracle."""
