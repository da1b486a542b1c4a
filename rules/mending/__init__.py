"""Mending a misreading: what the editor shows, and what corrections do to a sheet or a battle."""
