"""Mending a misreading: one editor, for the score page and for a battle."""
