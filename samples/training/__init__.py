"""Trains the networks of the reader on generated sheets."""
