"""A record in words: what happened, and what an overrule would change."""

from collections.abc import Iterator

from rules.battle import Battle, Ruling, Setup, Soldier
from rules.battle.wording import as_sentence
from rules.record.apply_mend import mend_sentences, mended_opening
from rules.record.entries import Entry, Mend, Overrule, TakeBack, Undo, VoidInk
from rules.record.log import Record
from rules.sheet import Side
from rules.text import counted

_OF_ONE_PERSON = {
    "The players set": "sets",
    "The players overrule": "overrules",
    "The players mend": "mends",
    "The players undo their": "undoes the",
}


def story(record: Record) -> tuple[tuple[str, ...], ...]:
    """The sentences for each entry, as they were said at the time."""
    told: list[tuple[str, ...]] = []
    live_turns: list[int] = []
    setup, opening = record.setup, record.until(0).opening
    undone = {entry.item.turn for entry in record.entries if isinstance(entry.item, Undo)}
    as_before: dict[int, tuple[tuple[int, ...], Setup, Battle]] = {}
    for turn, entry in enumerate(record.entries, 1):
        if turn in undone:
            as_before[turn] = tuple(live_turns), setup, opening
        if isinstance(undo := entry.item, Undo):
            turns_then, setup, opening = as_before[undo.turn]
            live_turns = list(turns_then)
            told.append((f"The players undo their {_correction_noun(record.entries[undo.turn - 1])}.",))
            continue
        if isinstance(mend := entry.item, Mend):
            before = opening
            if mend.changes_setup:
                setup, opening = mended_opening(setup, record.rules, mend)
            dropped = {each.turn for each in mend.turns if each.action is None}
            live_turns = [live for live in live_turns if live not in dropped]
            told.append((*mend_sentences(mend, before, opening), *_tell_revisions(opening, entry)))
            continue
        if isinstance(entry.item, TakeBack):
            told.append((f"Turn {live_turns.pop()} is taken back.",))
            continue
        if entry.ruling:
            live_turns.append(turn)
        told.append(tuple(_tell_entry(opening, entry)))
    return tuple(told)


def preview_overrule(record: Record, overrule: Overrule) -> tuple[str, ...]:
    """What would change, to show before it is added. Nothing, if the battle would be the same."""
    overruled = record.add(overrule)
    now, then = record.battle, overruled.battle
    return (*_tell_revisions(now, overruled.entries[-1]), *differences(now, then))


def differences(now: Battle, then: Battle) -> Iterator[str]:
    """How the soldiers and forts that are in both battles would change, and the result."""
    conditions = {soldier.id: condition(soldier) for soldier in then.soldiers}
    for old in now.soldiers:
        if (new := conditions.get(old.id, condition(old))) != condition(old):
            yield as_sentence(f"{now.name_of(old.id)}: {condition(old)} becomes {new}")
    fort_lives = {state.fort.id: state.life for state in then.forts}
    for state in now.forts:
        if (life := fort_lives.get(state.fort.id, state.life)) != state.life:
            yield as_sentence(f"{now.name_of(state.fort.id)}: {state.life} life becomes {life}")
    if now.result != then.result:
        yield status_text(then) if then.result else f"The battle reopens. {status_text(then)}"


def told_of(name: str, text: str) -> str:
    """A correction's sentences with one person as their subject, in place of both players."""
    for of_both, of_one in _OF_ONE_PERSON.items():
        if text.startswith(of_both):
            return f"{name} {of_one}{text.removeprefix(of_both)}"
    return text


def condition(soldier: Soldier) -> str:
    """A line of the scoreboard: "3 life, arm hurt for 2 turns, lame"."""
    if not soldier.life:
        return "destroyed"
    arm = f", arm hurt for {counted(soldier.arm_turns, 'turn')}" if soldier.arm_turns else ""
    return f"{soldier.life} life{arm}{', lame' if soldier.lame else ''}"


def scoreboard(battle: Battle) -> Iterator[str]:
    """The lines of a scoreboard: both armies, then who has won or is to play."""
    width = max((len(soldier.label) for soldier in battle.soldiers), default=0)
    for side in Side:
        yield f"Army of {battle.players.name(side)}"
        for soldier in battle.soldiers:
            if soldier.side is side:
                yield f"  {soldier.label:<{width}}  {condition(soldier)}"
        for fort_state in battle.forts:
            if fort_state.fort.side is side:
                yield f"  {'Fort':<{width}}  {f'{fort_state.life} life' if fort_state.life else 'destroyed'}"
        if mines := sum(mine.side is side for mine in battle.mines):
            yield f"  {counted(mines, 'mine')}"
    yield status_text(battle)


def status_text(battle: Battle) -> str:
    """Who has won, or whose turn it is."""
    if battle.result == "draw":
        return "The battle is a draw."
    if battle.result:
        return as_sentence(f"{battle.players.name(Side(battle.result))} has won")
    return f"It is {battle.players.name(battle.to_play)}'s turn." if battle.to_play else "Either may start."


def _correction_noun(entry: Entry) -> str:
    nouns = {"overrule": "overrule", "take_back": "take-back", "set_life": "change of life"}
    return nouns.get(entry.item.do, "mend")


def _tell_entry(battle: Battle, entry: Entry) -> Iterator[str]:
    if isinstance(entry.item, VoidInk):
        yield "Some ink is marked void: it is not a turn."
    elif isinstance(entry.item, Overrule):
        yield f"The players overrule turn {entry.item.turn}."
        yield from _tell_revisions(battle, entry)
    elif entry.refused:
        yield f"Refused. {entry.refused.message}"
    elif entry.ruling:
        yield from _tell_ruling(battle, entry.ruling)


def _tell_revisions(battle: Battle, entry: Entry) -> Iterator[str]:
    for revision in entry.revised or ():
        yield f"Turn {revision.turn} now reads: {' '.join(_tell_ruling(battle, revision.ruling))}"


def _tell_ruling(battle: Battle, ruling: Ruling) -> Iterator[str]:
    yield from (event.sentence(battle) for event in ruling.events)
    if ruling.illegal:
        yield f"It stands, though against the rules. {ruling.illegal.message}"
