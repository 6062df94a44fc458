"""What all print figures are drawn with. matplotlib loads with the first `Sheet`."""
