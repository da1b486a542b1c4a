"""Sheets some way into a battle. They look played, but no rules are kept."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np
from numpy.random import Generator

from samples.generator.artist import Artist
from samples.generator.drawing import Circle, Drawing, Role
from samples.generator.hands import Hand, random_hand
from samples.generator.handwriting import Handwriting
from samples.generator.paper import Paper, random_paper
from samples.generator.strokes import Points, arc, chance, freehand_ring, heading, pick, turned


@dataclass(frozen=True)
class Style:
    turns: int  # of each player
    freehand: bool = False
    quirks: float = 0.0
    mines: bool = False
    forts: bool = False
    crease_drawn: bool = True
    habit: Callable[[Hand], Hand] | None = None  # changes both players' hands


def random_style(rng: Generator) -> Style:
    freehand = chance(rng, 0.3)
    turns = pick(rng, [rng.integers(1, 9), rng.integers(9, 25)], [2, 1.5 if freehand else 3])
    return Style(int(turns), freehand, 1.0, chance(rng, 0.15 if freehand else 0.55), chance(rng, 0.4))


def fort_outline(rng: Generator) -> Points:
    half = np.array([rng.uniform(15, 32), rng.uniform(9, 17)])
    box = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) * half
    corners = [arc(4, start, start + np.pi / 2) for start in np.arange(2, 6) * np.pi / 2]
    rounded = np.vstack([corner + at - np.sign(at) * 4 for corner, at in zip(corners, box, strict=False)])
    shapes = [box, np.vstack([rounded, rounded[0]]), arc(rng.uniform(12.2, 13.3)), arc(rng.uniform(13.5, 24))]
    blob = freehand_ring(rng, rng.uniform(16, 24))
    return pick(rng, [*shapes, np.vstack([blob, blob[0]])], [4, 1, 5, 1, 0.7])


def two_hands(rng: Generator, style: Style) -> dict[int, Hand]:
    """Each player's hand, by the sign of y on their half."""
    beside = pick(rng, [np.pi / 2, -np.pi / 2])
    north, south = pick(rng, [(np.pi, 0.0), (0.0, 0.0), (beside, beside), (0.0, np.pi)], [12, 5, 2, 1])
    hands = {
        sign: random_hand(rng, turn, style.freehand, style.quirks) for sign, turn in ((-1, north), (1, south))
    }
    if chance(rng, 0.4):
        hands[1] = replace(hands[1], pen=hands[-1].pen)
    return {sign: style.habit(hand) for sign, hand in hands.items()} if style.habit else hands


def random_scene(
    rng: Generator, style: Style, handwriting: Handwriting, paper: Paper | None = None
) -> Drawing:
    return played_halves(rng, style, handwriting, paper)[0].drawing


def played_halves(
    rng: Generator, style: Style, handwriting: Handwriting, paper: Paper | None = None
) -> list["Half"]:
    """Both halves of one drawing, after each player's turns."""
    drawing, halves = Drawing(paper or random_paper(rng)), []
    outline = fort_outline(rng) if style.forts else None
    for sign, hand in two_hands(rng, style).items():
        half = Half(Artist(rng, drawing, hand, handwriting), sign)
        if sign < 0:
            half.artist.crease(style.crease_drawn)
        half.set_up([pick(rng, "KNABM", [4, 4, 3, 1.5, 1.5]) for _ in range(rng.integers(3, 7))], outline)
        for _ in range(3 * style.mines):
            half.artist.mine(half.free_spot(12))
        for _ in range(style.turns):
            half.play_something()
        for _ in range(rng.poisson(0.6 * style.quirks)):
            half.artist.doodle(half.free_spot(14))
        for _ in range(rng.poisson(0.5 * style.quirks)):
            half.mark_over_a_circle()
        halves.append(half)
    return halves


class Half:
    """One player's half, and where things fit on it."""

    def __init__(self, artist: Artist, sign: int) -> None:
        self.artist, self.sign = artist, sign
        self.rng, self.drawing = artist.rng, artist.drawing
        self.army: dict[Circle, tuple[str, int]] = {}

    def set_up(self, letters: list[str], fort: Points | None) -> None:
        if fort is not None:
            self.artist.fort(self.free_spot(float(np.abs(fort).max()) + 4), fort)
        for letter in letters:
            life = pick(self.rng, [5 if letter in "KB" else 3, int(self.rng.integers(1, 10))], [5, 1])
            if self.artist.hand.invents:
                lives = [life, int(self.rng.integers(10, 21)), int(self.rng.integers(10, 100))]
                self._enlist(
                    self.soldier_spot(), pick(self.rng, ascii_uppercase), pick(self.rng, lives, [4, 3, 1])
                )
            else:
                self._enlist(self.soldier_spot(), letter, life)

    def fits(self, point: Points, margin_mm: float) -> bool:
        return bool(point[1] * self.sign > margin_mm) and self.drawing.paper.holds(point, margin_mm)

    def fits_soldier(self, head: Points) -> bool:
        return self.fits(head, self.artist.hand.head_radius_mm + 3) and self.fits(self._feet(head), 5)

    def any_spot(self, margin_mm: float) -> Points:
        while True:
            spot = self.rng.uniform(-0.5, 0.5, 2) * self.drawing.paper.size_mm
            if self.fits(spot, min(margin_mm, 40)):
                return spot

    def free_spot(self, margin_mm: float, tries: int = 8) -> Points:
        return max((self.any_spot(margin_mm) for _ in range(tries)), key=self.drawing.clearance_mm)

    def soldier_spot(self, tries: int = 20) -> Points:
        def room_mm(head: Points) -> float:
            waist = (head + self._feet(head)) / 2
            return (
                min(self.drawing.clearance_mm(head), self.drawing.clearance_mm(waist) + 3, 24)
                if self.fits_soldier(head)
                else -1
            )

        return max((self.any_spot(self.artist.hand.head_radius_mm + 3) for _ in range(tries)), key=room_mm)

    def play_something(self) -> None:
        rng = self.rng
        if not self.army:
            return
        soldier = pick(rng, list(self.army))
        pick(rng, [self._attack, self._shoot, self._move], [6.2, 2.1, 1.1])(soldier)
        if chance(rng, 0.5):
            # Archers fall most, since a crossing-out is hardest to see among dashes.
            self._suffer(
                pick(rng, list(self.army), [1 + (letter == "A") for letter, _ in self.army.values()])
            )
        mines = [each for each in self.drawing.circles if each.is_mine and each.hand is self.artist.hand]
        if mines and chance(rng, 0.08) and (mine := pick(rng, mines)).standing:
            self.artist.cross_out(mine)

    def mark_over_a_circle(self) -> None:
        """An attack that happens to fall on his own head or mine, and so looks like a crossing-out."""
        circle = pick(self.rng, [each for each in self.drawing.circles if each.hand is self.artist.hand])
        self.artist.cross(circle.at + self.rng.normal(0, 0.3 * circle.radius_mm, 2))

    def strike_off(self, circle: Circle) -> None:
        if self.artist.hand.erases:
            circle.erased = True
        else:
            self.artist.cross_out(circle)

    def _feet(self, head: Points) -> Points:
        hand = self.artist.hand
        return head + turned([0, hand.bodies * min(45, hand.head_radius_mm * 6.5)], hand.turn)

    def _enlist(self, at: Points, letter: str, life: int) -> None:
        self.army[self.artist.soldier(at, letter, life)] = (letter, life)

    def _attack(self, soldier: Circle) -> None:
        for _ in range(10):
            at = soldier.at + heading(self.rng.uniform(0, 2 * np.pi)) * self.rng.uniform(3, 70)
            if self.drawing.crosses and chance(self.rng, 0.2):
                at = self.drawing.crosses[-1] + self.rng.normal(0, 6, 2)
            if self.fits(at, 2.5) and all(np.hypot(*(at - other)) > 3.5 for other in self.drawing.crosses):
                self.artist.cross(at)
                return

    def _shoot(self, soldier: Circle) -> None:
        archers = [each for each, (letter, _) in self.army.items() if letter == "A"]
        if archers or chance(self.rng, 0.3):
            self.artist.arrow(pick(self.rng, archers or [soldier]), self.rng.uniform(0, 2 * np.pi))

    def _move(self, soldier: Circle) -> None:
        for _ in range(10):
            to = soldier.at + heading(self.rng.uniform(0, 2 * np.pi)) * self.rng.uniform(15, 50)
            others = [each for each in self.drawing.circles if not each.erased]
            if self.fits_soldier(to) and all(
                np.hypot(*(to - each.at)) > 1.3 * each.radius_mm for each in others
            ):
                self.strike_off(soldier)
                self._enlist(to, *self.army.pop(soldier))
                return

    def _suffer(self, soldier: Circle) -> None:
        letter, life = self.army[soldier]
        if chance(self.rng, 0.2):
            self.artist.scribble_limb(soldier, pick(self.rng, [Role.ARM, Role.LEG]))
        elif life > 1:
            self.artist.write_life(soldier, life - 1)
            self.army[soldier] = (letter, life - 1)
        else:
            at_nought = self.artist.hand.life_as == "digit" and chance(self.rng, 0.3)
            if at_nought:
                self.artist.write_life(soldier, 0)
            if not at_nought or chance(self.rng, 0.6):
                self.strike_off(soldier)
            del self.army[soldier]
