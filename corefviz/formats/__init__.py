"""Reading and writing files, and lining up their documents."""
