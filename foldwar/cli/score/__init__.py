"""`foldwar score`: the command, and what it prints."""
