"""One theme, and a module for each subject with its tidy table and its print form."""
