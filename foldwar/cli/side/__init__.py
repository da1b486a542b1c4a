"""`foldwar side`: the command, and what it prints."""
