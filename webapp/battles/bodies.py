"""What the JSON routes accept."""

from typing import Annotated, Literal

from flask import abort, request
from pydantic import Discriminator, Field

from rules.battle import AgreeDraw, Base, CallTime, Heal, Pass, Resign, SetLife, Strike
from rules.record import Overrule, TakeBack
from rules.referee.decide import Purpose
from rules.robot import Level
from webapp.fields import Fields, Write
from webapp.pin import Guarded
from webapp.rule_sets import WithRules

# Whatever leaves ink is read from a photo instead.
Declared = Strike | Heal | Base | Pass | Resign | AgreeDraw | CallTime | SetLife | Overrule | TakeBack


class NewBattle(WithRules):
    south: str = ""
    north: str = ""
    robot: Level | None = None
    screen: bool = False


class Answering(Write):
    answer: str


class UndoLatest(Fields):
    do: Literal["undo"]


class Lives(Write, Guarded):
    lives: Annotated[dict[str, int], Field(min_length=1)]


class Acting(Write, Guarded):
    action: Annotated[Declared | UndoLatest, Discriminator("do")]
    allow: bool = False


class Previewing(Fields):
    action: Overrule


def version_in_form() -> int:
    """The version that a multipart form names; 422 if it names none."""
    seen = request.form.get("version", type=int)
    if seen is None:
        abort(422, "Send the battle's version, as you last saw it, in the field `version`.")
    return seen


def purpose_of_photo() -> Purpose | None:
    """The purpose that a form gives its photo, if any; 422 for an unknown one."""
    purpose = request.form.get("purpose")
    if purpose and purpose not in tuple(Purpose):
        abort(422, f"That purpose is not known. Leave it out, or choose from {', '.join(Purpose)}.")
    return Purpose(purpose) if purpose else None


def insists() -> bool:
    """Whether the players want to go on from this photo, though it was turned down."""
    return request.form.get("insist") in ("1", "true")
