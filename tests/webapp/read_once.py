"""Reads each photo of a battle once in a test process, since many tests begin with the same few."""

from hashlib import sha256

from rules.record import write_record
from vision.battle_photo import read_battle_photo
from vision.decode import Photo

# Each reading holds about 25 MB.
_MOST_KEPT = 24
_readings = {}


def read_once(source, purpose, rules, record, last, **options):
    """As `read_battle_photo`, which is pure: the same arguments give the reading that they gave before."""
    if not isinstance(source, Photo):
        return read_battle_photo(source, purpose, rules, record, last, **options)
    words = (source.pixels.shape, source.reduction, purpose, rules, record and write_record(record), options)
    key = sha256(repr(words).encode() + source.pixels.tobytes() + (last.to_bytes() if last else b"")).digest()
    _readings[key] = _readings.pop(key, None) or read_battle_photo(
        source, purpose, rules, record, last, **options
    )
    if len(_readings) > _MOST_KEPT:
        del _readings[next(iter(_readings))]
    return _readings[key]
