"""Battles: starting one, refereeing it from photos, its scoreboard and its replay."""
