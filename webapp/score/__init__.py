"""Scoring one photo: its page and its JSON route."""
