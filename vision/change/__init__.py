"""From two photos of one sheet to what is new on it."""

from vision.change.compare import Comparison, compare_with_last, snapshot_of
from vision.change.snapshot import Snapshot

__all__ = ["Comparison", "Snapshot", "compare_with_last", "snapshot_of"]
