"""The Entities tab: the cast of a text beside the whole of it, to be read and corrected."""
