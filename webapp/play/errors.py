"""What a stored battle refuses, with the HTTP status for each. Every message says what to do."""


class PlayError(Exception):
    """A request that a stored battle refuses."""

    status = 422


class Invalid(PlayError):
    """The request could never be carried out."""


class Conflict(PlayError):
    """The battle is not ready for the request, or is past it."""

    status = 409


class NotFound(PlayError):
    """The battle has no such turn or picture."""

    status = 404
