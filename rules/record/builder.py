"""Working through a log, entry by entry."""

from dataclasses import dataclass, replace

from rules.battle import (
    Action,
    AttackAction,
    Battle,
    IllegalAction,
    Ruling,
    Setup,
    apply_ruling,
    mark_of,
    play,
)
from rules.record.apply_mend import mended_opening
from rules.record.entries import (
    Entry,
    Mend,
    Overrule,
    RecordError,
    Revision,
    TakeBack,
    Undo,
    VoidInk,
    entries_in_force,
)
from rules.record.limits import MAX_REWORKED_TURNS, MAX_TURNS, require_storable
from rules.sheet import Mark

# A mended set-up is checked again, and that counts towards the same limit as turns played again.
_TURNS_AS_SLOW_AS_A_PIECE = 2


@dataclass(frozen=True)
class Step:
    """An action that stands, with the battle on either side of it."""

    turn: int
    action: Action
    ruling: Ruling
    before: Battle
    after: Battle

    @property
    def mark(self) -> Mark | None:
        return mark_of(self.before, self.action) if isinstance(self.action, AttackAction) else None


@dataclass
class RecordBuilder:
    """A record's working copy, so that reading a long log does not copy it at every turn."""

    setup: Setup
    opening: Battle
    entries: list[Entry]
    steps: list[Step]
    reworked: int
    first: tuple[Setup, Battle]  # the set-up and opening before any mend

    def enter(self, entry: Entry) -> None:
        turn = len(self.entries) + 1
        if turn > MAX_TURNS:
            raise RecordError(f"A record holds at most {MAX_TURNS:,} turns. Start a new battle from here.")
        self.entries.append(self._settled(turn, entry))

    def _settled(self, turn: int, entry: Entry) -> Entry:
        """Carries an entry out, and gives it back with what came of it."""
        item = entry.item
        if isinstance(item, VoidInk):
            return Entry(item)
        if isinstance(item, TakeBack):
            if not self.steps:
                raise RecordError(f"Turn {turn}: there is no turn to take back.")
            self.steps.pop()
            return Entry(item)
        if isinstance(item, Undo):
            self._undo(turn, item)
            return Entry(item)
        if isinstance(item, Overrule):
            return Entry(item, revised=self._overrule(item, entry.revised))
        if isinstance(item, Mend):
            return Entry(item, revised=self._mend(item, entry.revised))
        if entry.refused:
            return Entry(item, entry.allow, refused=entry.refused)
        try:
            return Entry(item, entry.allow, self._step(turn, item, entry.ruling, entry.allow))
        except IllegalAction as illegal:
            return Entry(item, entry.allow, refused=illegal.refusal)

    def _undo(self, turn: int, undo: Undo) -> None:
        if not 1 <= undo.turn < turn:
            raise RecordError(f"Turn {turn}: there is no earlier turn {undo.turn} to undo. Check its number.")
        self._count_as_reworked(undo.turn)
        (self.setup, self.opening), self.steps = self.first, []
        for earlier_turn, entry in entries_in_force(self.entries[: undo.turn - 1]).items():
            self._settled(earlier_turn, entry)

    def _count_as_reworked(self, turns: int) -> None:
        self.reworked += turns
        if self.reworked > MAX_REWORKED_TURNS:
            raise RecordError(
                "This battle has been overruled too often, or mended too often. Set the lives instead."
            )

    def _step(self, turn: int, action: Action, ruling: Ruling | None, allow: bool) -> Ruling:
        before = self.steps[-1].after if self.steps else self.opening
        if ruling is None:
            played = play(before, action, allow=allow)
            ruling, after = played.ruling, played.battle
            require_storable(ruling)
        else:
            after = _apply_stored(turn, self.opening, before, action, ruling)
        self.steps.append(Step(turn, action, ruling, before, after))
        return ruling

    def _overrule(self, overrule: Overrule, stored: tuple[Revision, ...] | None) -> tuple[Revision, ...]:
        index = next((index for index, step in enumerate(self.steps) if step.turn == overrule.turn), None)
        if index is None or not isinstance(attack := self.steps[index].action, AttackAction):
            raise RecordError(
                f"Turn {overrule.turn} is not an attack or a shot that stands, so it cannot be overruled. "
                "Take a turn back or set a life instead."
            )
        again = [
            replace(self.steps[index], action=replace(attack, hits=overrule.hits)),
            *self.steps[index + 1 :],
        ]
        return self._again(index, again, stored, f"Turn {overrule.turn} cannot be overruled so")

    def _mend(self, mend: Mend, stored: tuple[Revision, ...] | None) -> tuple[Revision, ...]:
        actions = {each.turn: each.action for each in mend.turns}
        if absent := actions.keys() - {step.turn for step in self.steps}:
            raise RecordError(
                f"Turn {min(absent)} does not stand, so it cannot be mended. Choose one that does."
            )
        index = next(
            (index for index, step in enumerate(self.steps) if step.turn in actions), len(self.steps)
        )
        if mend.changes_setup:
            self.setup, self.opening = mended_opening(self.setup, self.opening.rules, mend)
            self.reworked += _TURNS_AS_SLOW_AS_A_PIECE * len(self.setup.pieces)
            index = 0
        again = [
            replace(step, action=action)
            for step in self.steps[index:]
            if (action := actions.get(step.turn, step.action))
        ]
        return self._again(index, again, stored, "The reading cannot be mended so")

    def _again(
        self, index: int, again: list[Step], stored: tuple[Revision, ...] | None, cannot: str
    ) -> tuple[Revision, ...]:
        """Plays these steps in place of all those from `index` on."""
        self._count_as_reworked(len(again))
        del self.steps[index:]
        kept = {revision.turn: revision.ruling for revision in stored or ()}
        revised = []
        for old in again:
            as_stored = None if stored is None else kept.get(old.turn, old.ruling)
            try:
                ruling = self._step(old.turn, old.action, as_stored, allow=True)
            except IllegalAction as impossible:
                raise RecordError(f"{cannot}. In turn {old.turn}: {impossible}") from None
            if ruling != old.ruling:
                revised.append(Revision(old.turn, ruling))
        return tuple(revised)


def _apply_stored(turn: int, opening: Battle, before: Battle, action: Action, ruling: Ruling) -> Battle:
    """A stored ruling is trusted over today's rules, but it must still fit this battle."""
    try:
        after = apply_ruling(before, ruling)
        for event in ruling.events:
            event.verify(opening)
        if isinstance(action, AttackAction):
            before.soldier(action.by)
    except (KeyError, ValueError):
        raise RecordError(
            f'Turn {turn}: its "ruling" does not fit this battle. Remove it to have the turn ruled afresh.'
        ) from None
    return after
