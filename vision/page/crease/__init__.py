"""The crease in a photo, whether it is drawn over or bare."""
