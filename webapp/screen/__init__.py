"""Battles with no paper: placing an army in secret, and marking the sheet on the screen."""
