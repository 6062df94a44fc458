"""What a browser draws with no kernel: the panes, their messages, and standalone pages."""
