"""Sample photos, the generator that draws them, and the training of the reader."""
