"""The set-up as a mend leaves it, and the mend in words."""

from collections.abc import Iterator
from dataclasses import replace

from rules.battle import Battle, FortState, IllegalSetup, Setup, SoldierSetup, start
from rules.house import HouseRules
from rules.record.entries import Mend, MendedSoldier, RecordError
from rules.sheet import Fort
from rules.text import quoted


def mended_opening(setup: Setup, rules: HouseRules, mend: Mend) -> tuple[Setup, Battle]:
    """The set-up and the opening battle after a mend, which waives whatever can be waived."""
    if unknown := set(mend.remove) - {piece.id for piece in setup.pieces}:
        raise RecordError(f"The set-up has no piece called {quoted(min(unknown))} to remove. Check its id.")
    soldiers = {entrant.figure.id: entrant for entrant in setup.soldiers}
    soldiers |= {new.figure.id: _entrant(new, soldiers.get(new.figure.id), rules) for new in mend.soldiers}
    mines = {mine.id: mine for mine in (*setup.mines, *mend.mines)}
    forts = {(old if isinstance(old, Fort) else old.fort).id: old for old in setup.forts}
    for fort in mend.forts:
        old = forts.get(fort.id)
        forts[fort.id] = replace(old, fort=fort) if isinstance(old, FortState) else fort
    setup = replace(
        setup,
        soldiers=tuple(each for name, each in soldiers.items() if name not in mend.remove),
        mines=tuple(each for name, each in mines.items() if name not in mend.remove),
        forts=tuple(each for name, each in forts.items() if name not in mend.remove),
    )
    try:
        return setup, start(setup, rules, waive=True)
    except IllegalSetup as error:
        raise RecordError(f"The set-up cannot be mended so. {error}") from None


def mend_sentences(mend: Mend, before: Battle, after: Battle) -> Iterator[str]:
    """Tells a mend, given the battle's opening before and after it."""
    yield "The players mend the reading."
    yield from (f"They remove {before.name_of(name)}." for name in mend.remove)
    known = before.pieces_by_id()
    for piece in mend.pieces:
        if piece.id in mend.remove:
            continue
        was, now = before.name_of(piece.id) if piece.id in known else None, after.name_of(piece.id)
        if was is None:
            yield f"They add {now}."
        elif piece != known[piece.id]:
            yield f"They put {now} in the right place."
        else:
            yield f"What was read as {was} is {now}."
    yield from (f"Turn {each.turn} never happened." for each in mend.turns if each.action is None)


def _entrant(new: MendedSoldier, old: SoldierSetup | None, rules: HouseRules) -> SoldierSetup:
    """One who joined midway keeps his hurts, and as much of his life as his kind can have."""
    kind = rules.kind(new.kind)
    if old is None or kind is None:
        return SoldierSetup(new.figure, new.kind)
    life = old.life and min(old.life, rules.starting_life(kind))
    return replace(old, figure=new.figure, kind=new.kind, life=life)
