"""A ruling laid back on the sheet: its JSON and its pictures."""
