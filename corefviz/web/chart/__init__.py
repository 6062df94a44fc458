"""The one line chart, which every tab draws with."""
