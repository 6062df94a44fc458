"""A person as the oracle: the questions, what follows from the answers, and their store."""
