"""Running independent work in other processes."""
