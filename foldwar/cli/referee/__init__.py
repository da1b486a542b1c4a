"""`foldwar referee`: the command, and what it prints."""
