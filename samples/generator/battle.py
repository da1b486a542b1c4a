"""A battle played by the rules on generated paper, to be photographed after any turn."""

import math
from dataclasses import replace

import numpy as np

from rules.battle import (
    Attack,
    Move,
    Pass,
    Setup,
    Shoot,
    Soldier,
    SoldierSetup,
    Throw,
    check,
    mark_of,
    play,
    start,
)
from rules.battle import Limbs as Redrawn
from rules.house import Ability, HouseRules
from rules.sheet import Cross, Figure, Fort, Mine, Point, Side, fold, margin_mm, touches
from samples.generator import camera
from samples.generator.artist import Artist
from samples.generator.camera import Device, Shot
from samples.generator.drawing import Circle, Drawing, Role
from samples.generator.handwriting import Handwriting
from samples.generator.paper import blank, random_paper
from samples.generator.render import inked
from samples.generator.scenes import Half, Style, fort_outline, two_hands
from samples.generator.strokes import Points, chance, heading, pick
from samples.generator.truth import as_polyline, piece_of

_PX_PER_MM = 5.0
# Random turns keep this clear of a different ruling, so that they have one right answer.
_CLEAR_MM = 1.5

Inked = Attack | Shoot | Move | Throw


class PaperBattle:
    """`battle` is the truth. Turns are drawn as they are asked for, legal or not."""

    def __init__(
        self, seed: int, rules: HouseRules, style: Style, handwriting: Handwriting | None = None
    ) -> None:
        self.rng = rng = np.random.default_rng(seed)
        # Its own, so that taking a photo does not change the play.
        self.camera_rng = np.random.default_rng([seed, 1])
        self.drawing = Drawing(random_paper(rng))
        self._seed, self._blank = seed, blank(rng, self.drawing.paper, _PX_PER_MM)
        self.halves = {
            Side.SOUTH if sign > 0 else Side.NORTH: Half(
                Artist(rng, self.drawing, hand, handwriting or Handwriting()), sign
            )
            for sign, hand in two_hands(rng, style).items()
        }
        self.halves[Side.NORTH].artist.crease(style.crease_drawn)
        self.circles: dict[str, Circle] = {}
        self.battle = self._written = start(self._set_up(rules), rules, waive=True)

    def shot(
        self, device: Device = camera.PHONE, view: camera.View | None = None, *, north_empty: bool = False
    ) -> Shot:
        """With `north_empty`, the sheet is as it would be against the Robot."""
        crease, *inks = self.drawing.inks
        shown = [ink for ink in inks if not north_empty or ink.outline_points[:, 1].sum() > 0]
        drawing = replace(self.drawing, inks=[crease, *shown])
        sheet = inked(np.random.default_rng(self._seed), drawing, self._blank, _PX_PER_MM)
        return camera.shoot(self.camera_rng, sheet, self.drawing.paper, device, view)

    def attack(self, by: str, at: Point, counts: bool = True) -> Inked:
        self._artist(by).cross(np.array(at))
        return self._played(Attack(by, at), counts)

    def shoot(self, by: str, angle: float, most_dashes: int = 99) -> Inked:
        arrow = self._artist(by).arrow(self.circles[by], angle, most_dashes)
        return self._played(Shoot(by, dashes=tuple(map(as_polyline, arrow.dashes))), most_dashes == 99)

    def move(self, by: str, to: Point, counts: bool = True) -> Inked:
        soldier, artist = self.battle.soldier(by), self._artist(by)
        self.halves[soldier.side].strike_off(self.circles[by])
        self.circles[by] = artist.soldier(np.array(to), soldier.kind.letter, soldier.life)
        figure = self._figure(by)
        return self._played(
            Move(by, to, Redrawn(figure.body, figure.arms, figure.legs, figure.radius_mm)), counts
        )

    def throw(self, by: str, at: Point) -> Inked:
        mine = self._artist(by).mine(np.array(at))
        throw = self._played(Throw(by, at), True)
        self.circles[self.battle.mines[-1].id] = mine
        return throw

    def catch_up(self) -> None:
        """Writes the new lives and crossings-out, as players do before their next turn."""
        was, self._written = self._written, self.battle
        for old, new in zip(was.soldiers, self.battle.soldiers, strict=True):
            half, circle = self.halves[new.side], self.circles[new.id]
            if old.life and not new.life:
                half.strike_off(circle)
            elif new.life != old.life:
                half.artist.write_life(circle, new.life)
            elif new.lame > old.lame or new.arm_turns > old.arm_turns:
                half.artist.scribble_limb(circle, Role.LEG if new.lame > old.lame else Role.ARM)
        for mine in self.battle.spent_mines[len(was.spent_mines) :]:
            self.halves[mine.side].strike_off(self.circles[mine.id])

    def random_turn(self, aim_mm: float = 8.0) -> Inked | None:
        """A legal turn with no close call; None if the player had to pass."""
        self.catch_up()
        for _ in range(300):
            soldier = pick(self.rng, self.battle.living(self.battle.to_play or Side.SOUTH))
            target = np.array(fold(pick(self.rng, self.battle.living(soldier.side.enemy)).figure.head))
            turn = (
                self._try_move(soldier)
                if chance(self.rng, 0.06)
                else self._try_action(soldier, target + self.rng.normal(0, aim_mm, 2))
            )
            if turn:
                return turn
        self.battle = play(self.battle, Pass()).battle
        return None

    def _try_move(self, soldier: Soldier) -> Inked | None:
        way = heading(self.rng.uniform(0, 2 * np.pi)) * soldier.kind.move_mm * self.rng.uniform(0.85, 1)
        to = np.array(soldier.figure.head) + way
        (there,) = as_polyline(to[None])
        roomy = self.halves[soldier.side].fits_soldier(to) and self.drawing.clearance_mm(to) > 6
        return (
            self.move(soldier.id, there)
            if roomy and not check(self.battle, Move(soldier.id, there))
            else None
        )

    def _try_action(self, soldier: Soldier, aim: Points) -> Inked | None:
        (at,), ability = as_polyline(aim[None]), soldier.kind.action
        if ability is Ability.SHOOT:
            head = soldier.figure.head
            angle = math.atan2(at[1] - head[1], at[0] - head[0])
            return self.shoot(soldier.id, angle) if self._is_clear(Shoot(soldier.id, at), 3.0) else None
        fits = self.halves[soldier.side].fits(aim, 12 if ability is Ability.THROW else 4)
        if ability is Ability.THROW and fits and not check(self.battle, Throw(soldier.id, at)):
            return self.throw(soldier.id, at) if self.drawing.clearance_mm(aim) > 8 else None
        apart = all(np.hypot(*(aim - other)) > 4 for other in self.drawing.crosses)
        return (
            self.attack(soldier.id, at)
            if fits and apart and self._is_clear(Attack(soldier.id, at), _CLEAR_MM)
            else None
        )

    def _is_clear(self, blow: Attack | Shoot, clear_mm: float) -> bool:
        mark = None if check(self.battle, blow) else mark_of(self.battle, blow)
        pieces, sizes = self.battle.standing_pieces(), self.battle.rules.mark_sizes
        if mark is None or margin_mm(mark, pieces, sizes) < clear_mm:
            return False
        return isinstance(mark, Cross) or all(
            hit.piece.side is not mark.side for hit in touches(mark, pieces, sizes)
        )

    def _played(self, action: Inked, counts: bool) -> Inked:
        if counts:
            self.battle = play(self.battle, action, allow=True).battle
        return action

    def _artist(self, soldier_id: str) -> Artist:
        return self.halves[self.battle.soldier(soldier_id).side].artist

    def _figure(self, name: str) -> Figure:
        figure = piece_of(self.drawing, self.circles[name], name)
        assert isinstance(figure, Figure)
        return figure

    def _set_up(self, rules: HouseRules) -> Setup:
        recruits, mines, outline = [], [], fort_outline(self.rng)
        kinds = {kind.name: kind for kind in rules.kinds}
        for side, half in self.halves.items():
            half.set_up([], outline if rules.fort else None)
            for number, kind in enumerate(map(kinds.__getitem__, rules.soldiers), 1):
                name = f"{side[0]}{number}"
                self.circles[name] = half.artist.soldier(
                    half.soldier_spot(80), kind.letter, rules.starting_life(kind)
                )
                recruits.append(SoldierSetup(self._figure(name), kind.name))
            for number in range(1, rules.mines + 1):
                mine = self.circles[f"{side[0]}m{number}"] = half.artist.mine(half.free_spot(12, 30))
                mines.append(Mine(f"{side[0]}m{number}", as_polyline(mine.at[None])[0], mine.radius_mm))
        forts = tuple(
            Fort(f"fort{number}", as_polyline(each)) for number, each in enumerate(self.drawing.forts)
        )
        return Setup(as_polyline(self.drawing.paper.corners), tuple(recruits), tuple(mines), forts)
