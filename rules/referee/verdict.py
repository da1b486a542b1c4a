"""Who won, going by one sheet alone.

A sheet shows no order of events, so written lives and crossings-out outrank a recount of the marks.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.house import Ability, HouseRules, Kind
from rules.referee.observed import SeenPiece, SeenSheet
from rules.referee.rulings import MarkRuling
from rules.sheet import Cross, Part, Side

_NUMBERS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten")

SheetResult = Literal["north", "south", "draw", "unfinished", "unknown"]


@dataclass(frozen=True)
class Tally:
    standing: int
    crossed_out: int
    life: int | None  # None if any standing soldier's life can be neither read nor counted
    marks: int
    hits: int  # marks of this side that hit something of the enemy's


@dataclass(frozen=True)
class SheetVerdict:
    outcome: SheetResult
    text: str
    sure: bool
    tallies: dict[Side, Tally]
    disagreements: tuple[str, ...]


def kind_of(soldier: SeenPiece, rules: HouseRules) -> Kind | None:
    if len(rules.kinds) == 1:
        return rules.kinds[0]
    return rules.kind_by_letter(soldier.letter) if soldier.letter else None


def piece_names(sheet: SeenSheet, rules: HouseRules) -> dict[str, str]:
    """What people call each piece, by id: "top Knight 2", "bottom mine"."""
    nouns = [(each, kind.title if (kind := kind_of(each, rules)) else "soldier") for each in sheet.soldiers]
    nouns += [(each, "mine") for each in sheet.mines] + [(each, "fort") for each in sheet.forts]
    plain = {
        each.piece.id: f"{'crossed-out ' * each.crossed_out}{each.piece.side.half} {noun}"
        for each, noun in nouns
    }
    totals, so_far = Counter(plain.values()), Counter[str]()
    names = {}
    for piece_id, name in plain.items():
        so_far[name] += 1
        names[piece_id] = f"{name} {so_far[name]}" if totals[name] > 1 else name
    return names


def verdict_on(sheet: SeenSheet, rulings: Sequence[MarkRuling], rules: HouseRules) -> SheetVerdict:
    standing = [each for each in sheet.soldiers if each.standing]
    recount = _recount(standing, rulings, rules)
    lives = {each.piece.id: recount[each.piece.id] if each.life is None else each.life for each in standing}
    tallies = {side: _tally(side, sheet, rulings, lives) for side in Side}
    names = piece_names(sheet, rules)
    disagreements = tuple(
        f"The {names[each.piece.id]} has {each.life} written, but the marks would leave him {counted}."
        for each in standing
        if (counted := recount[each.piece.id]) is not None and each.life not in (None, counted)
    )
    by_recount = {
        each.piece.side for each in standing if each.life is None and lives[each.piece.id] is not None
    }
    harmless = all((kind := kind_of(each, rules)) and not kind.fights for each in standing)
    outcome, text = _outcome(tallies, by_recount, harmless)
    sure = outcome != "unknown" and not any(each.in_doubt for each in sheet.soldiers)
    return SheetVerdict(
        outcome, text, sure and all(each.sure for each in rulings if by_recount), tallies, disagreements
    )


def _recount(
    standing: list[SeenPiece], rulings: Sequence[MarkRuling], rules: HouseRules
) -> dict[str, int | None]:
    """Each soldier's life if he had stood there from the start and never been healed."""
    lost = Counter[str]()
    for ruling in rulings:
        for hit in ruling.hits:
            if hit.part in (Part.HEAD, Part.BODY):
                lost[hit.piece.id] += _damage(ruling, standing, rules)
    kinds = {each.piece.id: kind_of(each, rules) for each in standing}
    return {
        name: max(0, rules.starting_life(kind) - lost[name]) if kind else None for name, kind in kinds.items()
    }


def _damage(ruling: MarkRuling, standing: list[SeenPiece], rules: HouseRules) -> int:
    """That of the nearest soldier who could have made the mark."""
    mark = ruling.mark
    at, ability = mark.start, Ability.ATTACK if isinstance(mark, Cross) else Ability.SHOOT
    able = [
        (away_mm, kind.damage)
        for each in standing
        if each.piece.side is mark.side and (kind := kind_of(each, rules)) and kind.action is ability
        if (away_mm := math.dist(each.piece.centre, at)) <= kind.reach_mm + rules.slack_mm
    ]
    return min(able, default=(0, 1))[1]


def _tally(
    side: Side, sheet: SeenSheet, rulings: Sequence[MarkRuling], lives: dict[str, int | None]
) -> Tally:
    soldiers = [each for each in sheet.soldiers if each.piece.side is side]
    left = [lives[each.piece.id] for each in soldiers if each.standing]
    made = [each for each in rulings if each.mark.side is side]
    return Tally(
        standing=len(left),
        crossed_out=len(soldiers) - len(left),
        life=None if None in left else sum(life or 0 for life in left),
        marks=len(made),
        hits=sum(any(hit.piece.side is not side for hit in each.hits) for each in made),
    )


def _outcome(tallies: dict[Side, Tally], by_recount: set[Side], harmless: bool) -> tuple[SheetResult, str]:
    for side, tally in tallies.items():
        if not tally.standing + tally.crossed_out:
            erased = f"If they were all rubbed out, {side.enemy.half} won."
            return "unknown", f"Cannot tell: there are no soldiers on the {side.half} half. {erased}"
    fallen = [side for side, tally in tallies.items() if tally.life == 0]
    if len(fallen) == 2:
        return "draw", "A draw: both armies have fallen."
    if fallen:
        loser = fallen[0]
        basis = _how_it_fell(loser, tallies[loser], loser in by_recount)
        return "south" if loser is Side.NORTH else "north", f"{loser.enemy.half.title()} won: {basis}."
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


def _how_it_fell(side: Side, tally: Tally, by_recount: bool) -> str:
    half, count = side.half, tally.crossed_out
    if tally.standing:
        return f"{'counting the marks, ' * by_recount}no {half} soldier has any life left"
    if count == 1:
        return f"the only {half} soldier is crossed out"
    number = _NUMBERS[count - 3] if 3 <= count <= 10 else count
    return f"{'both' if count == 2 else f'all {number}'} {half} soldiers are crossed out"
