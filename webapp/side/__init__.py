"""The shelf of side games. Nothing else in the web app imports it."""
