"""The figures and tables of how an ensemble is merged."""
