"""What can go wrong. Every message is for the player, and says what to do."""


class SideError(ValueError):
    """Malformed input: an unknown game, an impossible option or a damaged log."""


class Refused(SideError):
    """A choice that the rules do not allow now. The game is as it was."""
