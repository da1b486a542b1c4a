"""The pages and the JSON API. It has no geometry or rules of its own."""
