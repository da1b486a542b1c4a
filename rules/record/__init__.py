"""A battle's log: adding to it, correcting it, telling it, and its JSON format."""

from rules.record.builder import Step
from rules.record.entries import Entry, LogItem, Mend, Overrule, RecordError, TakeBack, Undo, VoidInk
from rules.record.limits import MAX_BYTES
from rules.record.log import Record
from rules.record.narration import (
    condition,
    differences,
    preview_overrule,
    scoreboard,
    status_text,
    story,
    told_of,
)
from rules.record.reading import read_record
from rules.record.writing import write_record

__all__ = [
    "MAX_BYTES",
    "Entry",
    "LogItem",
    "Mend",
    "Overrule",
    "Record",
    "RecordError",
    "Step",
    "TakeBack",
    "Undo",
    "VoidInk",
    "condition",
    "differences",
    "preview_overrule",
    "read_record",
    "scoreboard",
    "status_text",
    "story",
    "told_of",
    "write_record",
]
