"""Why a photo could not be read."""

from collections.abc import Sequence


class Unreadable(Exception):
    """Its message says what is wrong and what to do. `corners` is the sheet, if one was found."""

    def __init__(self, reason: str, message: str, corners: Sequence[Sequence[float]] | None = None) -> None:
        super().__init__(reason, message, corners)
        self.reason, self.message, self.corners = reason, message, corners

    def __str__(self) -> str:
        return self.message
