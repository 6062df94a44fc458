"""Files for papers and classes: print figures, tables and standalone pages."""
