"""What an export holds. People keep these files: add, but never rename or change a meaning."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FailFast,
    Field,
    TypeAdapter,
)

from rules.campaign.matching import Match
from rules.campaign.rounds import Round
from rules.campaign.season import Season
from rules.campaign.sheets import SheetOutcome, SheetSummary
from rules.house import Army
from rules.record.bounded import first_fault_validator
from rules.sheet import Side
from rules.text import name_fault
from webapp.storage.models import Json, now

FORMAT = 1
MANIFEST = "campaign.json"


def _require_name(name: str) -> str:
    if fault := name_fault(name):
        raise ValueError(fault)
    return name


def _first_fault(shape: Any) -> BeforeValidator:  # noqa: ANN401 (any type that pydantic reads)
    """Stops at a field's first fault. Describing a million of them would take gigabytes."""
    return BeforeValidator(first_fault_validator(TypeAdapter(shape)).validate_python)


_Name = Annotated[str, AfterValidator(_require_name)]
_Id = Annotated[str, Field(pattern=r"^[0-9a-f]{1,32}$")]
# Nearer the calendar's ends, a change of time zone overflows.
_Moment = Annotated[AwareDatetime, Field(gt=now().replace(1971, 1, 1), lt=now().replace(2999, 1, 1))]


class _Stored(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class _Kept(_Stored):
    version: int = Field(ge=0, lt=2**31)
    created_at: _Moment
    updated_at: _Moment
    rules_table: Json


class StoredBattle(_Kept):
    """Its record and attachments lie beside it. Its result follows from the record, or the ledger."""

    deleted_at: _Moment | None
    table_id: _Id
    next_id: _Id | None
    south: _Name
    north: _Name
    first: Side | None
    armies: Annotated[dict[Side, Army], _first_fault(dict[Side, Army])]
    status: str
    options: Json
    state: Json
    result_entered: bool = False


class StoredEntry(_Stored):
    at: _Moment
    entry: Json


class StoredSheet(_Stored):
    """Its picture, if it still has one, lies beside it."""

    number: int = Field(ge=1, lt=2**31)
    verdict: Json
    summary: Annotated[SheetSummary, _first_fault(SheetSummary)]
    match: Match | None
    outcome: SheetOutcome | None
    extra: bool
    entry: int | None


class Manifest(_Kept):
    format: Literal[1]
    name: _Name
    rounds: Annotated[tuple[Round, ...], _first_fault(tuple[Round, ...])]
    ledger: Annotated[list[StoredEntry], FailFast()]
    battles: Annotated[list[_Id], FailFast()]
    season: Annotated[Season, _first_fault(Season)] = Season()
    sheets: Annotated[list[StoredSheet], FailFast()] = []


def battle_path(battle_id: str) -> str:
    return f"battles/{battle_id}/battle.json"


def record_path(battle_id: str) -> str:
    return f"battles/{battle_id}/record.json"


def attachments_folder(battle_id: str) -> str:
    return f"battles/{battle_id}/files"


def sheet_path(number: int) -> str:
    return f"sheets/{number}.jpg"
