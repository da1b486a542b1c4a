"""The game, in millimetres: no pixels, pages, database, clock or global randomness."""
