"""A battle's log: adding to it, correcting it, telling it, and its JSON format."""

from rules.record.entries import Deed, Entry, Mend, Overrule, RecordError, TakeBack, VoidInk
from rules.record.limits import MAX_BYTES
from rules.record.log import Record
from rules.record.reading import read_record
from rules.record.telling import condition, preview_overrule, standing, story
from rules.record.timeline import Step
from rules.record.writing import write_record

__all__ = [
    "MAX_BYTES",
    "Deed",
    "Entry",
    "Mend",
    "Overrule",
    "Record",
    "RecordError",
    "Step",
    "TakeBack",
    "VoidInk",
    "condition",
    "preview_overrule",
    "read_record",
    "standing",
    "story",
    "write_record",
]
