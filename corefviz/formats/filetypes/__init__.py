"""A module or a folder for each file format. `formats/registry.py` lists them."""
