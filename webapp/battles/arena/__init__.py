"""What a battle's one screen shows, worked out from its record: for paper, Robot, screen and replay alike."""
