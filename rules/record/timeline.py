"""Working through a log, entry by entry."""

from dataclasses import dataclass, replace

from rules.battle import Action, Battle, Blow, IllegalAction, Ruling, apply_ruling, mark_of, play
from rules.record.entries import Entry, Overrule, RecordError, Revision, TakeBack, VoidInk
from rules.record.limits import MAX_REWORKED_TURNS, MAX_TURNS, require_storable
from rules.sheet import Mark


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
        return mark_of(self.before, self.action) if isinstance(self.action, Blow) else None


@dataclass
class Timeline:
    """A record's working copy, so that reading a long log does not copy it at every turn."""

    opening: Battle
    entries: list[Entry]
    steps: list[Step]
    reworked: int

    def enter(self, entry: Entry) -> None:
        turn = len(self.entries) + 1
        if turn > MAX_TURNS:
            raise RecordError(f"A record holds at most {MAX_TURNS:,} turns. Start a new battle from here.")
        self.entries.append(self._settled(turn, entry))

    def _settled(self, turn: int, entry: Entry) -> Entry:
        """Carries an entry out, and gives it back with what came of it."""
        deed = entry.deed
        if isinstance(deed, VoidInk):
            return Entry(deed)
        if isinstance(deed, TakeBack):
            if not self.steps:
                raise RecordError(f"Turn {turn}: there is no turn to take back.")
            self.steps.pop()
            return Entry(deed)
        if isinstance(deed, Overrule):
            return Entry(deed, revised=self._overrule(deed, entry.revised))
        if entry.refused:
            return Entry(deed, entry.allow, refused=entry.refused)
        try:
            return Entry(deed, entry.allow, self._step(turn, deed, entry.ruling, entry.allow))
        except IllegalAction as illegal:
            return Entry(deed, entry.allow, refused=illegal.refusal)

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
        if index is None or not isinstance(blow := self.steps[index].action, Blow):
            raise RecordError(
                f"Turn {overrule.turn} is not an attack or a shot that stands, so it cannot be overruled. "
                "Take a turn back or set a life instead."
            )
        again = [
            replace(self.steps[index], action=replace(blow, hits=overrule.hits)),
            *self.steps[index + 1 :],
        ]
        self.reworked += len(again)
        if self.reworked > MAX_REWORKED_TURNS:
            raise RecordError("This battle has been overruled too often. Set the lives instead.")
        del self.steps[index:]
        kept = {revision.turn: revision.ruling for revision in stored or ()}
        revised = []
        for old in again:
            as_stored = None if stored is None else kept.get(old.turn, old.ruling)
            try:
                ruling = self._step(old.turn, old.action, as_stored, allow=True)
            except IllegalAction as impossible:
                raise RecordError(f"Turn {overrule.turn} cannot be overruled so. {impossible}") from None
            if ruling != old.ruling:
                revised.append(Revision(old.turn, ruling))
        return tuple(revised)


def _apply_stored(turn: int, opening: Battle, before: Battle, action: Action, ruling: Ruling) -> Battle:
    """A stored ruling is trusted over today's rules, but it must still fit this battle."""
    try:
        after = apply_ruling(before, ruling)
        for event in ruling.events:
            event.verify(opening)
        if isinstance(action, Blow):
            before.soldier(action.by)
    except (KeyError, ValueError):
        raise RecordError(
            f'Turn {turn}: its "ruling" does not fit this battle. Remove it to have the turn ruled afresh.'
        ) from None
    return after
