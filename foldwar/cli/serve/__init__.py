"""`foldwar serve`: the command, and how it finds a Foldwar that is already running."""
