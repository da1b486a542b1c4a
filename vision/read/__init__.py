"""From the flat sheet to the pieces and marks on it, each with a confidence."""
