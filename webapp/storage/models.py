"""The tables. A change here needs the same change in migrations/. To change a JSON column, assign it anew."""

import json
import secrets
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypedDict

from sqlalchemy import JSON, ForeignKey, Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from rules.battle import Players
from rules.campaign.clock import Clock
from rules.campaign.matching import Match
from rules.campaign.rounds import Round
from rules.campaign.season import Season
from rules.campaign.sheets import SheetOutcome, SheetSummary
from rules.house import Army, HouseRules, rules_from_table
from rules.robot import Level, level_of
from rules.sheet import Side
from webapp.storage.columns import Moment, TypedJson

Json = dict[str, Any]


class BattleOptions(TypedDict, total=False):
    screen: bool  # played with no paper
    fair_play: bool  # started from a page, so a seat's phone must ask for what touches both players


class Counts(TypedDict):
    tries: int
    hits: int


Tally = dict[str, dict[str, Counts]]  # by side, and then by kind of soldier


def new_id() -> str:
    """A random id of twelve hexadecimal digits."""
    return secrets.token_hex(6)


def now() -> datetime:
    """The time in UTC."""
    return datetime.now(UTC)


@lru_cache(maxsize=32)
def _rules_from_json(table_json: str) -> HouseRules:
    """A page asks for the same few rules many times, and checking them takes milliseconds."""
    return rules_from_table(json.loads(table_json))


class Base(DeclarativeBase):
    type_annotation_map = {str: Text, datetime: Moment, Json: JSON}  # noqa: RUF012


class _Versioned:
    """Something that people make, change and may put in the bin."""

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    version: Mapped[int] = mapped_column(default=1)
    created_at: Mapped[datetime] = mapped_column(default=now)
    updated_at: Mapped[datetime] = mapped_column(default=now)
    deleted_at: Mapped[datetime | None]

    def touch(self) -> None:
        self.version += 1
        self.updated_at = now()


class BattleStatus(StrEnum):
    SHOPPING = "shopping"
    SETUP = "setup"
    PLAYING = "playing"
    FINISHED = "finished"


class CampaignRow(_Versioned, Base):
    __tablename__ = "campaigns"

    name: Mapped[str]
    rules_table: Mapped[Json]
    rounds: Mapped[tuple[Round, ...]] = mapped_column(TypedJson(tuple[Round, ...]), default=())
    season: Mapped[Season] = mapped_column(TypedJson(Season), default=Season())
    clock: Mapped[Clock | None] = mapped_column(TypedJson(Clock | None), nullable=False)


class LedgerRow(Base):
    __tablename__ = "ledger"

    campaign_id: Mapped[str] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    entry: Mapped[Json]
    at: Mapped[datetime] = mapped_column(default=now)


class BattleRow(_Versioned, Base):
    """A battle. Its `state` is a `BattleState`, which only `webapp.play` reads and writes.

    A rematch keeps the `options` and the `table_id`, which is what a phone's key names.
    """

    __tablename__ = "battles"

    campaign_id: Mapped[str | None] = mapped_column(
        ForeignKey("campaigns.id", ondelete="CASCADE"), index=True
    )
    table_id: Mapped[str] = mapped_column(default=new_id, index=True)
    next_id: Mapped[str | None]
    south: Mapped[str]
    north: Mapped[str]
    rules_table: Mapped[Json]
    first: Mapped[str | None]
    armies: Mapped[dict[Side, Army]] = mapped_column(TypedJson(dict[Side, Army]), default=dict)
    status: Mapped[str] = mapped_column(default=BattleStatus.SETUP)
    result: Mapped[str | None]
    # The teacher gave the result, so the record, if there is one, stops short of it.
    result_entered: Mapped[bool] = mapped_column(default=False)
    tally: Mapped[Tally] = mapped_column(JSON, default=dict)
    options: Mapped[BattleOptions] = mapped_column(JSON, default=dict)
    # Last and loaded only on demand: they are large, and lists and polls do not need them.
    state: Mapped[Json] = mapped_column(default=dict, deferred=True)
    record_json: Mapped[str | None] = mapped_column(deferred=True)

    @property
    def path(self) -> str:
        """The page that its players want now."""
        if self.result_entered:
            return f"/battles/{self.id}/result"
        return f"/battles/{self.id}" + "/store" * (self.status == BattleStatus.SHOPPING)

    @property
    def rules(self) -> HouseRules:
        return _rules_from_json(json.dumps(self.rules_table))

    @property
    def players(self) -> Players:
        return Players(north=self.north, south=self.south)

    @property
    def robot(self) -> Level | None:
        """The Robot always has the north, and is known by its name."""
        return level_of(self.north)

    @property
    def on_screen(self) -> bool:
        return bool(self.options.get("screen"))

    @property
    def fair_play(self) -> bool:
        return bool(self.options.get("fair_play"))

    @property
    def starter(self) -> Side | None:
        """None leaves it to whoever marks first. Against the Robot, that would always be the person."""
        return Side(self.first) if self.first else Side.SOUTH if self.robot else None

    @property
    def winner(self) -> str | None:
        return self.players.name(Side(self.result)) if self.result in tuple(Side) else None

    def side_of(self, player: str) -> Side:
        return Side.SOUTH if player == self.south else Side.NORTH

    def army(self, side: Side) -> Army:
        """What that side should draw: what it bought, or else what the rules give."""
        return self.armies.get(side, self.rules.army)


class AttachmentRow(Base):
    __tablename__ = "attachments"

    battle_id: Mapped[str] = mapped_column(ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class SheetRow(Base):
    """A finished sheet. It waits in the pile until `entry`, in the ledger, first gives its result.

    `outcome` starts as the summary's, and the teacher may change it. An `extra` sheet is of a battle beyond
    the pair's fixture. The picture is of the flat sheet alone.
    """

    __tablename__ = "sheets"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    campaign_id: Mapped[str] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"), index=True)
    number: Mapped[int]
    verdict: Mapped[Json]
    summary: Mapped[SheetSummary] = mapped_column(TypedJson(SheetSummary))
    match: Mapped[Match | None] = mapped_column(TypedJson(Match | None), nullable=False)
    outcome: Mapped[SheetOutcome | None] = mapped_column(Text)
    extra: Mapped[bool] = mapped_column(default=False)
    entry: Mapped[int | None]
    has_picture: Mapped[bool] = mapped_column(default=True)
    picture: Mapped[bytes] = mapped_column(deferred=True)

    @property
    def winner(self) -> str | None:
        """None after a draw, and while the outcome or the halves are not known."""
        if self.match is None or self.outcome is None or self.outcome == "draw":
            return None
        return self.match.player_on(Side(self.outcome))

    def drop_picture(self) -> None:
        self.picture, self.has_picture = b"", False


class RuleSetRow(Base):
    __tablename__ = "rule_sets"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str] = mapped_column(unique=True)
    rules_table: Mapped[Json]


class SideGameRow(_Versioned, Base):
    __tablename__ = "side_games"

    game: Mapped[str]
    log: Mapped[Json]


class SettingRow(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
