"""The tables. A change here needs the same change in migrations/. To change a JSON column, assign it anew."""

import secrets
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, DateTime, ForeignKey, Text, TypeDecorator
from sqlalchemy.engine import Dialect
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from rules.battle import Players
from rules.house import Army, HouseRules, rules_from_table
from rules.robot import Level, level_of
from rules.sheet import Side

Json = dict[str, Any]


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> datetime:
    return datetime.now(UTC)


class _Moment(TypeDecorator[datetime]):
    """SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    type_annotation_map = {str: Text, datetime: _Moment, Json: JSON, list[Json]: JSON}  # noqa: RUF012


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
    rounds: Mapped[list[Json]] = mapped_column(default=list)


class LedgerRow(Base):
    __tablename__ = "ledger"

    campaign_id: Mapped[str] = mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    entry: Mapped[Json]
    at: Mapped[datetime] = mapped_column(default=now)


class BattleRow(_Versioned, Base):
    """`options` (how it is played) and `state` (work in hand) belong to the battles area.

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
    armies: Mapped[Json] = mapped_column(default=dict)
    status: Mapped[str] = mapped_column(default=BattleStatus.SETUP)
    result: Mapped[str | None]
    tally: Mapped[Json] = mapped_column(default=dict)
    options: Mapped[Json] = mapped_column(default=dict)
    # Last and loaded only on demand: they are large, and lists and polls do not need them.
    state: Mapped[Json] = mapped_column(default=dict, deferred=True)
    record_json: Mapped[str | None] = mapped_column(deferred=True)

    @property
    def path(self) -> str:
        """The page that its players want now."""
        return f"/battles/{self.id}" + "/store" * (self.status == BattleStatus.SHOPPING)

    @property
    def rules(self) -> HouseRules:
        return rules_from_table(self.rules_table)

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
    def starter(self) -> Side | None:
        """None leaves it to whoever marks first. Against the Robot, that would always be the person."""
        return Side(self.first) if self.first else Side.SOUTH if self.robot else None

    @property
    def winner(self) -> str | None:
        return self.players.name(Side(self.result)) if self.result in tuple(Side) else None

    def army(self, side: Side) -> Army:
        """What that side should draw: what it bought, or else what the rules give."""
        bought = self.armies.get(side)
        return Army(tuple(bought["soldiers"]), bought["mines"], bought["fort"]) if bought else self.rules.army


class AttachmentRow(Base):
    __tablename__ = "attachments"

    battle_id: Mapped[str] = mapped_column(ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class SideGameRow(_Versioned, Base):
    __tablename__ = "side_games"

    game: Mapped[str]
    log: Mapped[Json]


class SettingRow(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
