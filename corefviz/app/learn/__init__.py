"""The Learn tab: simulated active learning, as it is computed."""
