"""What storage refuses. Each message says what to do."""


class StorageError(Exception):
    """The database cannot be read or written. Whatever was being written was not stored at all."""

    status = 503


class DiskFull(StorageError):
    status = 507

    def __init__(self) -> None:
        super().__init__(
            "The disk is full, so that was not saved. Everything before it is safe. "
            "Free some space on the laptop, then try again."
        )


class NotYetErased(StorageError):
    """The write is stored, but what it deleted may still lie in the files."""

    def __init__(self) -> None:
        super().__init__(
            "That is deleted, but the disk is full or busy, so traces may be left in the data folder. "
            "Free some space and start Foldwar again, and it will clear them."
        )


class Missing(StorageError):
    status = 404

    def __init__(self, thing: str) -> None:
        section = "Side games" if thing == "game" else "Campaigns"
        super().__init__(f"There is no such {thing}. Check the address, or look in the bin under {section}.")


class Stale(StorageError):
    """A write that names a version which is no longer the latest: a double tap, or a second phone."""

    status = 409

    def __init__(self, thing: str) -> None:
        super().__init__(f"The {thing} has changed since you looked, so that was not done. Look again first.")
