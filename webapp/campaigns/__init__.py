"""Between battles: campaigns, the store, standings and rounds."""
