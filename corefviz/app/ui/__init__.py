"""What the tabs share. It knows none of them."""
