"""From two photos of one sheet to what is new on it."""

from vision.change.look import Look, first_look, next_look
from vision.change.snapshot import Snapshot

__all__ = ["Look", "Snapshot", "first_look", "next_look"]
