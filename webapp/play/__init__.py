"""A stored battle: reading its photos, adding to its log and saving it. No routes, templates or Flask."""
