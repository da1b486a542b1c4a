"""`foldwar replay`: the command, and what it prints."""
