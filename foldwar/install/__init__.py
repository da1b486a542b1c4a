"""How Foldwar gets onto a computer. None of this is in the wheel."""
