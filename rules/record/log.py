"""A battle as its set-up and an append-only log. The state is derived."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.battle import Battle, FreshSheet, IllegalAction, Refusal, Setup, start
from rules.house import HouseRules
from rules.record.builder import RecordBuilder, Step
from rules.record.entries import Entry, LogItem, Mend, RecordError, VoidInk, entries_in_force
from rules.record.limits import require_storable


@dataclass(frozen=True)
class Record:
    """A battle's set-up and its log. Make one with `begin` or `read_record`.

    Entries are numbered from 1, and an entry's number is its `turn`.
    `entries` is all that was said, in order. `steps` is what stands of it: the actions that were neither
    refused nor taken back, as last overruled or mended. `setup` is as it was first read, and `opening` is
    the battle before its first turn, as mended since.
    """

    setup: Setup
    rules: HouseRules
    waived: bool
    opening: Battle = field(repr=False)
    _mended_setup: Setup = field(repr=False, compare=False)
    _first_opening: Battle = field(repr=False, compare=False)
    entries: tuple[Entry, ...] = ()
    steps: tuple[Step, ...] = field(default=(), repr=False)
    _reworked: int = field(default=0, repr=False, compare=False)

    @classmethod
    def begin(cls, setup: Setup, rules: HouseRules, *, waive: bool = False) -> "Record":
        """A record with no turns. Raises IllegalSetup, unless its faults can be waived and are."""
        require_storable(setup)
        opening = start(setup, rules, waive=waive)
        return cls(setup, rules, waive, opening, setup, opening)

    @property
    def battle(self) -> Battle:
        return self.steps[-1].after if self.steps else self.opening

    @cached_property
    def in_force(self) -> dict[int, Entry]:
        """The entries that have not been undone, by turn."""
        return entries_in_force(self.entries)

    @property
    def begun(self) -> bool:
        """Whether anything has happened but the mending of the set-up."""
        return any(not isinstance(entry.item, Mend) for entry in self.in_force.values())

    @property
    def misread(self) -> set[int]:
        """The turns that a mend says never happened."""
        mends = (entry.item for entry in self.in_force.values() if isinstance(entry.item, Mend))
        return {each.turn for mend in mends for each in mend.turns if each.action is None}

    @property
    def refused(self) -> dict[int, Refusal]:
        return {turn: entry.refused for turn, entry in enumerate(self.entries, 1) if entry.refused}

    @property
    def flagged(self) -> dict[int, Refusal]:
        """Turns that stand although they are illegal: allowed by the players, or made so by an overrule."""
        return {step.turn: step.ruling.illegal for step in self.steps if step.ruling.illegal}

    @property
    def steps_on_this_sheet(self) -> tuple[Step, ...]:
        began = self.sheet_turn
        return tuple(step for step in self.steps if step.turn > began)

    @property
    def void_ink(self) -> tuple[VoidInk, ...]:
        """The ink on the sheet now in use that is no turn."""
        began = self.sheet_turn
        items = (entry.item for turn, entry in self.in_force.items() if turn > began)
        return tuple(item for item in items if isinstance(item, VoidInk))

    def add(self, item: LogItem, *, allow: bool = False) -> "Record":
        """The record one entry longer. Raises IllegalAction for an action, RecordError for a correction."""
        require_storable(item)
        record = self.extended([Entry(item, allow)])
        if refusal := record.entries[-1].refused:
            raise IllegalAction(refusal)
        return record

    def extended(self, entries: Iterable[Entry]) -> "Record":
        """Stored entries keep their rulings; the others are ruled now, and logged as refused if need be."""
        builder = RecordBuilder(
            self._mended_setup,
            self.opening,
            list(self.entries),
            list(self.steps),
            self._reworked,
            (self.setup, self._first_opening),
        )
        for entry in entries:
            builder.enter(entry)
        return replace(
            self,
            opening=builder.opening,
            _mended_setup=builder.setup,
            entries=tuple(builder.entries),
            steps=tuple(builder.steps),
            _reworked=builder.reworked,
        )

    def continues(self, earlier: "Record") -> bool:
        """Whether this is that record, or that record with more entries."""
        return self.setup == earlier.setup and self.entries[: len(earlier.entries)] == earlier.entries

    def until(self, turn: int) -> "Record":
        """The record as it was after that turn; 0 is the set-up."""
        if not 0 <= turn <= len(self.entries):
            raise RecordError(f"There is no turn {turn}. Choose from 0 (the set-up) to {len(self.entries)}.")
        return self.begin(self.setup, self.rules, waive=self.waived).extended(self.entries[:turn])

    @property
    def sheet_turn(self) -> int:
        """The turn that carried the battle over to the sheet now in use, or 0 for the first sheet."""
        return max((step.turn for step in self.steps if isinstance(step.action, FreshSheet)), default=0)
