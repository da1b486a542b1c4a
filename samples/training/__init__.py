"""Trains the two networks of the reader on generated sheets."""
