"""Draws Pencil Wars sheets and photographs them, knowing the truth of each."""
