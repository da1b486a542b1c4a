"""The shape of a folded sheet and the camera that saw it, fitted to one photo."""
