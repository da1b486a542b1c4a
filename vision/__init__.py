"""Pixels: from a file to what is drawn on the sheet. Every ruling is left to `rules`."""
