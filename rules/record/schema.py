"""The shape of a record file, and the way between it and a Record."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ConfigDict, TypeAdapter, with_config

from rules.battle import FortState, Players, Setup, SoldierSetup
from rules.house import HouseRules, rules_to_table
from rules.record.entries import Entry
from rules.record.log import Record
from rules.sheet import Figure, Fort, Mine, Point, Polyline, Side

FORMAT = 1

_JSON_NAMES = {"radius_mm": "radius", "centre": "at"}


def json_name(name: str) -> str:
    """A field's name in the file."""
    return _JSON_NAMES.get(name, name)


@dataclass(frozen=True)
class SoldierRow:
    """A soldier as the file gives him."""

    id: str
    kind: str
    head: Point
    radius_mm: float | None = None
    body: tuple[Polyline, ...] = ()
    arms: tuple[Polyline, ...] = ()
    legs: tuple[Polyline, ...] = ()
    life: int | None = None
    arm: int = 0
    lame: bool = False


@dataclass(frozen=True, kw_only=True)
class MineRow:
    """A mine as the file gives it."""

    id: str | None = None
    centre: Point
    radius_mm: float | None = None


@dataclass(frozen=True, kw_only=True)
class FortRow:
    """A fort as the file gives it."""

    id: str | None = None
    outline: Polyline
    life: int | None = None


@with_config(ConfigDict(strict=True, extra="forbid", alias_generator=json_name))
@dataclass(frozen=True, kw_only=True)
class Document:
    """A whole record file. There, a turn's item is not nested: its fields stand beside the entry's."""

    format: int
    rules: dict[str, Any] = field(default_factory=dict)
    players: Players = field(default_factory=Players)
    first: Side | None = None
    waived: bool = False
    sheet: Polyline
    soldiers: tuple[SoldierRow, ...]
    mines: tuple[MineRow, ...] = ()
    forts: tuple[FortRow, ...] = ()
    turns: tuple[Entry, ...] = ()

    def setup(self, rules: HouseRules) -> Setup:
        def radius_mm(row: SoldierRow | MineRow) -> float:
            return rules.coin_mm / 2 if row.radius_mm is None else row.radius_mm

        entrants = []
        for row in self.soldiers:
            figure = Figure(row.id, row.head, radius_mm(row), row.body, row.arms, row.legs)
            entrants.append(SoldierSetup(figure, row.kind, row.life, row.arm, row.lame))
        mines = [
            Mine(row.id or f"mine-{n}", row.centre, radius_mm(row)) for n, row in enumerate(self.mines, 1)
        ]
        forts: list[Fort | FortState] = []
        for number, fort_row in enumerate(self.forts, 1):
            fort = Fort(fort_row.id or f"fort-{number}", fort_row.outline)
            forts.append(fort if fort_row.life is None else FortState(fort, fort_row.life))
        return Setup(self.sheet, tuple(entrants), tuple(mines), tuple(forts), self.first, self.players)


DOCUMENT = TypeAdapter(Document)


def document_fields(record: Record) -> dict[str, object]:
    """The members of a record's file, in order."""
    setup = record.setup
    return {
        "format": FORMAT,
        "rules": rules_to_table(record.rules),
        "players": setup.players,
        "first": setup.first,
        "waived": record.waived,
        "sheet": setup.sheet,
        "soldiers": tuple(map(_soldier_row, setup.soldiers)),
        "mines": setup.mines,
        "forts": tuple(map(_fort_row, setup.forts)),
        "turns": record.entries,
    }


def _soldier_row(entrant: SoldierSetup) -> SoldierRow:
    drawn = entrant.figure
    figure = (drawn.head, drawn.radius_mm, drawn.body, drawn.arms, drawn.legs)
    return SoldierRow(drawn.id, entrant.kind, *figure, entrant.life, entrant.arm_turns, entrant.lame)


def _fort_row(fort: Fort | FortState) -> FortRow:
    if isinstance(fort, FortState):
        return FortRow(id=fort.fort.id, outline=fort.fort.outline, life=fort.life)
    return FortRow(id=fort.id, outline=fort.outline)
