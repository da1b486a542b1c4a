"""What a stored battle refuses, with the HTTP status for each. Every message says what to do."""


class PlayError(Exception):
    """A request that a stored battle refuses."""

    status = 422


class Invalid(PlayError):
    """The request could never be carried out."""


class Conflict(PlayError):
    """The battle is not ready for the request, or is past it."""

    status = 409


class AwaitsAgreement(Exception):
    """The change was not made, but kept as a request for the other seat or the teacher."""

    def __init__(self, battle_id: str) -> None:
        super().__init__(battle_id)
        self.battle_id = battle_id


class NotFound(PlayError):
    """The battle has no such turn or picture."""

    status = 404
