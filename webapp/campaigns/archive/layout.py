"""What an export holds. People keep these files: add, but never rename or change a meaning."""

from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from rules.campaign.rounds import Round
from rules.house import Army
from rules.sheet import Side
from rules.text import name_fault
from webapp.storage.models import Json, now

FORMAT = 1
MANIFEST = "campaign.json"


def _require_name(name: str) -> str:
    if fault := name_fault(name):
        raise ValueError(fault)
    return name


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
    """Its record and attachments lie beside it. Its result and statistics follow from the record."""

    deleted_at: _Moment | None
    table_id: _Id
    next_id: _Id | None
    south: _Name
    north: _Name
    first: Side | None
    armies: dict[Side, Army]
    status: str
    options: Json
    state: Json


class StoredEntry(_Stored):
    at: _Moment
    entry: Json


class Manifest(_Kept):
    format: Literal[1]
    name: _Name
    rounds: tuple[Round, ...]
    ledger: list[StoredEntry]
    battles: list[_Id]


def battle_path(battle_id: str) -> str:
    return f"battles/{battle_id}/battle.json"


def record_path(battle_id: str) -> str:
    return f"battles/{battle_id}/record.json"


def attachments_folder(battle_id: str) -> str:
    return f"battles/{battle_id}/files"
