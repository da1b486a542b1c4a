"""A camera referee for the paper game Pencil Wars."""
