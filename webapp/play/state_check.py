"""Checks the inside of an imported battle's `state`, which its pages would otherwise trust."""

from collections.abc import Collection, Iterator

from pydantic import ValidationError

from rules.house import HouseRules
from rules.referee.decide import Purpose
from rules.referee.observed import Change
from rules.text import quoted
from webapp.play.state import StoredPhoto, parse_state, state_json
from webapp.storage.models import Json

# Beyond any camera's pixels or any sheet's millimetres, and far short of overflowing a picture's arithmetic.
_LARGEST = 100_000
_SHEET_MM = (10, 2000)


def fault_in(state: Json, rules: HouseRules, files: Collection[str]) -> str | None:
    """What is wrong with a stored state, in words that follow "is damaged"; None if it is whole."""
    try:
        checked = parse_state(state)
    except ValidationError as error:
        fault = error.errors()[0]
        return f"at {quoted(next(iter(fault['loc']), 'desk'))}: {fault['msg']}"
    if any(not abs(number) <= _LARGEST for number in _numbers(state_json(checked)["desk"])):
        return "in its photos: a number is out of range"
    sightings = checked.pending.sightings if checked.pending else ()
    restorable = (photo for correction in checked.corrections for photo in correction.photos_before)
    for photo in (*checked.photos, *restorable, *(read.photo for read in sightings)):
        if not _is_whole(photo, files) or photo.number > checked.photos_numbered:
            return f"at photo {photo.number}, which is missing or does not fit the battle"
    # Every field of a Change has a default, so a damaged Sheet is read as one.
    if checked.pending and any(
        isinstance(each.seen, Change) != (checked.pending.purpose is Purpose.TURN) for each in sightings
    ):
        return "in the photo that awaits an answer"
    kinds = {soldier.kind for army in checked.placed.values() for soldier in army.soldiers}
    if not kinds <= {kind.name for kind in rules.kinds}:
        return "in a placed army: a kind of soldier is not in the rules"
    return None


def _is_whole(photo: StoredPhoto, files: Collection[str]) -> bool:
    framing, (least, most) = photo.framing, _SHEET_MM
    return (
        # An old photo keeps neither its ink nor its crop.
        (photo.crop_file in files or photo.ink_file not in files)
        and photo.sheet_file in files
        and (len(framing.corners_px), len(framing.crease_px)) == (4, 2)
        and all(least <= length <= most for length in framing.bounds_mm[2:])
    )


def _numbers(value: object) -> Iterator[float]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers(each)
    elif isinstance(value, int | float):
        yield value
