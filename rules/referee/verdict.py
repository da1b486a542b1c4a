"""Who won, going by one sheet alone.

A sheet shows no order of events, so written lives and crossings-out outrank a recount of the marks.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.house import Ability, HouseRules, Kind
from rules.referee.fates import Fate, tell_fates
from rules.referee.observed import SeenPiece, SeenSheet
from rules.referee.rulings import MarkRuling
from rules.sheet import Cross, Part, Side

_NUMBERS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten")
# A half with no soldier in sight once had an army if each side has made this many marks.
_LEAST_MARKS_OF_A_BATTLE = 2

SheetResult = Literal["north", "south", "draw", "unfinished", "unknown"]


@dataclass(frozen=True)
class Tally:
    """One side's counts. `foldwar.Tally` repeats them, so that the public names load without the rules."""

    standing: int
    crossed_out: int  # figures, whether crossed out or rubbed out
    life: int | None  # None if any standing soldier's life can be neither read nor counted
    marks: int
    hits: int  # marks of this side that hit something of the enemy's, standing or not
    earlier_hits: int  # those of them that hit only what is crossed out now
    old_positions: int  # the crossed-out figures that a soldier has moved from


@dataclass(frozen=True)
class SheetVerdict:
    """Who won or is ahead, going by one sheet."""

    outcome: SheetResult
    text: str
    sure: bool
    tallies: dict[Side, Tally]
    disagreements: tuple[str, ...]
    fates: dict[str, Fate]  # of each soldier, by id


def kind_of(soldier: SeenPiece, rules: HouseRules) -> Kind | None:
    """The kind that a soldier's letter gives, or the only one that the rules have."""
    if len(rules.kinds) == 1:
        return rules.kinds[0]
    return rules.kind_by_letter(soldier.letter) if soldier.letter else None


def piece_names(sheet: SeenSheet, rules: HouseRules) -> dict[str, str]:
    """What people call each piece, by id: "top Knight 2", "bottom mine"."""
    nouns = [(each, kind.title if (kind := kind_of(each, rules)) else "soldier") for each in sheet.soldiers]
    nouns += [(each, "mine") for each in sheet.mines] + [(each, "fort") for each in sheet.forts]
    plain = {
        each.piece.id: f"{_how_gone(each) + ' ' if each.crossed_out else ''}{each.piece.side.half} {noun}"
        for each, noun in nouns
    }
    totals, so_far = Counter(plain.values()), Counter[str]()
    names = {}
    for piece_id, name in plain.items():
        so_far[name] += 1
        names[piece_id] = f"{name} {so_far[name]}" if totals[name] > 1 else name
    return names


def verdict_on(sheet: SeenSheet, rulings: Sequence[MarkRuling], rules: HouseRules) -> SheetVerdict:
    """Who won or is ahead, each side's tally, and what became of each soldier."""
    standing = [seen for seen in sheet.soldiers if seen.standing]
    damage = _damage_by_piece(sheet, rulings, rules)
    fates = tell_fates(sheet.soldiers, damage, rules)
    recount = {seen.piece.id: _life_by_marks(seen, damage, rules) for seen in standing}
    lives = {seen.piece.id: recount[seen.piece.id] if seen.life is None else seen.life for seen in standing}
    tallies = {side: _tally(side, sheet, rulings, lives, fates.by_id) for side in Side}
    names = piece_names(sheet, rules)
    disagreements = tuple(
        f"The {names[seen.piece.id]} has {seen.life} written, but the marks would leave him {counted}."
        for seen in standing
        if seen.piece.id not in fates.movers
        and (counted := recount[seen.piece.id]) is not None
        and seen.life not in (None, counted)
    )
    by_recount = {
        seen.piece.side for seen in standing if seen.life is None and lives[seen.piece.id] is not None
    }
    if empty := [side for side, tally in tallies.items() if not tally.standing + tally.crossed_out]:
        return SheetVerdict(*_of_an_empty_half(empty[0], tallies), False, tallies, disagreements, fates.by_id)
    harmless = all((kind := kind_of(seen, rules)) and not kind.fights for seen in standing)
    outcome, text = _outcome(sheet, fates.by_id, tallies, by_recount, harmless)
    sure = _is_settled(sheet, outcome) and all(ruling.sure for ruling in rulings if by_recount)
    return SheetVerdict(outcome, text, sure, tallies, disagreements, fates.by_id)


def _is_settled(sheet: SeenSheet, outcome: SheetResult) -> bool:
    """Whether no soldier who may or may not be standing could change it. A winner needs only one."""
    clear = [seen for seen in sheet.soldiers if seen.standing and not seen.in_doubt and seen.life]
    has_won = any(seen.piece.side == outcome for seen in clear)
    return not any(seen.in_doubt and not (has_won and seen.piece.side == outcome) for seen in sheet.soldiers)


def _how_gone(seen: SeenPiece) -> str:
    return "rubbed-out" if seen.rubbed_out else "crossed-out"


def _damage_by_piece(sheet: SeenSheet, rulings: Sequence[MarkRuling], rules: HouseRules) -> Counter[str]:
    damage = Counter[str]()
    for ruling in rulings:
        for hit in ruling.all_hits:
            if hit.part in (Part.HEAD, Part.BODY):
                damage[hit.piece.id] += _damage(ruling, sheet.soldiers, rules)
    return damage


def _life_by_marks(seen: SeenPiece, damage: Counter[str], rules: HouseRules) -> int | None:
    """His life if he had stood there from the start and never been healed."""
    kind = kind_of(seen, rules)
    return max(0, rules.starting_life(kind) - damage[seen.piece.id]) if kind else None


def _damage(ruling: MarkRuling, soldiers: Sequence[SeenPiece], rules: HouseRules) -> int:
    """The mark's damage, taken from the nearest soldier who could have made it, fallen since or not."""
    mark = ruling.mark
    at, ability = mark.start, Ability.ATTACK if isinstance(mark, Cross) else Ability.SHOOT
    able = [
        (away_mm, kind.damage)
        for each in soldiers
        if each.piece.side is mark.side and (kind := kind_of(each, rules)) and kind.action is ability
        if (away_mm := math.dist(each.piece.centre, at)) <= kind.reach_mm + rules.slack_mm
    ]
    return min(able, default=(0, 1))[1]


def _tally(
    side: Side,
    sheet: SeenSheet,
    rulings: Sequence[MarkRuling],
    lives: dict[str, int | None],
    fates: dict[str, Fate],
) -> Tally:
    soldiers = [seen for seen in sheet.soldiers if seen.piece.side is side]
    left = [lives[seen.piece.id] for seen in soldiers if seen.standing]
    made = [ruling for ruling in rulings if ruling.mark.side is side]
    hits_now = sum(any(hit.piece.side is not side for hit in ruling.hits) for ruling in made)
    hits = sum(any(hit.piece.side is not side for hit in ruling.all_hits) for ruling in made)
    return Tally(
        standing=len(left),
        crossed_out=len(soldiers) - len(left),
        life=None if None in left else sum(life or 0 for life in left),
        marks=len(made),
        hits=hits,
        earlier_hits=hits - hits_now,
        old_positions=sum(fates[seen.piece.id] is Fate.MOVED for seen in soldiers),
    )


def _of_an_empty_half(side: Side, tallies: dict[Side, Tally]) -> tuple[SheetResult, str]:
    """The marks of an army that was rubbed out are still there. Against the Robot, a half has none."""
    fought = all(tally.marks >= _LEAST_MARKS_OF_A_BATTLE for tally in tallies.values())
    if fought and tallies[side.enemy].standing:
        return _won_by(side.enemy, f"every {side.half} soldier has been rubbed out")
    erased = f"If they were all rubbed out, {side.enemy.half} won."
    return "unknown", f"Cannot tell: there are no soldiers on the {side.half} half. {erased}"


def _won_by(winner: Side, why: str) -> tuple[SheetResult, str]:
    return "north" if winner is Side.NORTH else "south", f"{winner.half.title()} won: {why}."


def _outcome(
    sheet: SeenSheet,
    fates: dict[str, Fate],
    tallies: dict[Side, Tally],
    by_recount: set[Side],
    harmless: bool,
) -> tuple[SheetResult, str]:
    fallen = [side for side, tally in tallies.items() if tally.life == 0]
    if len(fallen) == 2:
        return "draw", "A draw: both armies have fallen."
    if fallen:
        (loser,) = fallen
        army = [seen for seen in sheet.soldiers if seen.piece.side is loser]
        return _won_by(loser.enemy, _how_it_fell(army, fates, loser in by_recount))
    if harmless:
        return "draw", "A draw: nobody is left who can attack or shoot."
    top, bottom = tallies[Side.NORTH], tallies[Side.SOUTH]
    if top.life is None or bottom.life is None:
        score = _lead(
            top.standing,
            bottom.standing,
            "soldier" if max(top.standing, bottom.standing) == 1 else "soldiers",
        )
        return "unfinished", f"Unfinished, {score} Not every soldier has a life that can be read."
    counted = " Where no life is written, it is counted from the marks." * bool(by_recount)
    return "unfinished", f"Unfinished, {_lead(top.life, bottom.life, 'life')}{counted}"


def _lead(top: int, bottom: int, unit: str) -> str:
    ahead = "level" if top == bottom else f"{'top' if top > bottom else 'bottom'} is ahead"
    return f"{max(top, bottom)} {unit} to {min(top, bottom)}: {ahead}."


def _how_it_fell(army: list[SeenPiece], fates: dict[str, Fate], by_recount: bool) -> str:
    half, counts = army[0].piece.side.half, Counter(fates[seen.piece.id] for seen in army)
    if counts[Fate.STANDING]:
        return f"{'counting the marks, ' * by_recount}no {half} soldier has any life left"
    ways = sorted({_how_gone(seen).replace("-", " ") for seen in army})
    # Not every ghost shows, so only crossed-out soldiers are counted.
    if counts[Fate.UNKNOWN] or ways != ["crossed out"]:
        return f"every {half} soldier is {' or '.join(ways)}"
    count = counts[Fate.FELL]
    if count == 1:
        return f"the only {half} soldier is crossed out"
    number = _NUMBERS[count - 3] if 3 <= count <= 10 else count
    return f"{'both' if count == 2 else f'all {number}'} {half} soldiers are crossed out"
