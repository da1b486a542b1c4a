"""The sheet's four sides in a photo, on any table."""
