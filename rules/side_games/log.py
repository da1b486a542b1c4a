"""The stored form of a game: its set-up and an append-only list of tagged entries."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.record.bounded import has_too_many_values
from rules.side_games.errors import SideError
from rules.text import decode_text, quoted

_FORMAT = 1
MAX_LOG_BYTES = 20_000_000
# Of JSON: more than the longest game has.
_MOST_VALUES = 3_000_000
# The largest whole number that JavaScript keeps exact.
MAX_SEED = 2**53 - 1


@dataclass(frozen=True, kw_only=True)
class Acted:
    """A computer's choices are kept too, so that a cleverer computer cannot change an old game."""

    type: Literal["action"] = "action"
    by: Literal["player", "computer"]
    action: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Rolled:
    """A roll of dice, as the log keeps it."""

    type: Literal["roll"] = "roll"
    by: Literal["player", "computer"]
    faces: list[str]


@dataclass(frozen=True, kw_only=True)
class Shuffled:
    """A shuffle, as the log keeps it."""

    type: Literal["shuffle"] = "shuffle"
    order: list[str]


@dataclass(frozen=True, kw_only=True)
class TakenBack:
    """Cancels the last step that still stands, and all that followed it."""

    type: Literal["take_back"] = "take_back"


Answer = Acted | Rolled | Shuffled
Entry = Answer | TakenBack


class Log(BaseModel):
    """A saved game: how it began, and every step and chance since."""

    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    game: str
    options: dict[str, Any]
    seed: int = Field(ge=0, le=MAX_SEED)
    entries: list[Annotated[Entry, Field(discriminator="type")]] = Field(fail_fast=True)


def is_step(entry: Entry) -> bool:
    """A step is something a person did: what one take-back undoes."""
    return isinstance(entry, Acted | Rolled) and entry.by == "player"


def standing(entries: Iterable[Entry]) -> list[Answer]:
    """The entries that have not been taken back."""
    kept: list[Answer] = []
    step_starts: list[int] = []
    for entry in entries:
        if not isinstance(entry, TakenBack):
            if is_step(entry):
                step_starts.append(len(kept))
            kept.append(entry)
        elif step_starts:
            del kept[step_starts.pop() :]
        else:
            raise damaged("it takes back a step that was never played")
    return kept


def damaged(fault: str) -> SideError:
    """The error for a saved game that cannot be read."""
    return SideError(f"This is not a sound saved game: {fault}. Use another copy, or start a new game.")


def read_log(stored: str | bytes) -> Log:
    """Parses a saved game, without playing it. Raises SideError."""
    if len(stored) > MAX_LOG_BYTES:
        raise damaged(f"it is over {MAX_LOG_BYTES // 1_000_000} MB")
    text = decode_text(stored) if isinstance(stored, bytes) else stored
    if has_too_many_values(text, _MOST_VALUES):
        raise damaged("it holds far more than any game")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged("it is not JSON, or is cut short") from None
    if not isinstance(document, dict):
        raise damaged("it is not a JSON object")
    if isinstance(document.get("format"), int) and document["format"] > _FORMAT:
        raise SideError("A newer Foldwar saved this game. Upgrade Foldwar to open it.")
    try:
        return Log.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        raise damaged(
            f"{quoted(place)} is {'missing' if fault['type'] == 'missing' else 'not understood'}"
        ) from None
