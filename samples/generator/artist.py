"""Adds the things of the game to a drawing, in a player's hand."""

import numpy as np
from numpy.random import Generator

from rules.sheet import INCH_MM
from samples.generator import figures, marks
from samples.generator.drawing import Circle, Drawing, DrawnArrow, Glyph, Ink, Role, thickened
from samples.generator.hands import Hand, Pen, random_pen
from samples.generator.handwriting import Handwriting, tally
from samples.generator.strokes import (
    Points,
    Strokes,
    bowed,
    chance,
    cross,
    freehand_ring,
    heading,
    pick,
    placed,
    scribble,
    spiral,
    traced_ring,
    turned,
    wobbly,
)

# The fold itself, which shows as a faint shadow.
_BARE_CREASE = Pen((0.1, 0.1, 0.1), 0.7, 0.1, 0.3)
_WORDS = {"K": "KNIGHT", "N": "NINJA", "A": "ARCHER", "B": "BOMBER", "M": "MEDIC"}
_REMARKS = ("HA", "OUCH", "BOOM", "WIN", "OOPS", "GO", "MISS", "HIT", "LOL", "ROUND", "POW", "TEAM")


class Artist:
    def __init__(self, rng: Generator, drawing: Drawing, hand: Hand, handwriting: Handwriting) -> None:
        self.rng, self.drawing, self.hand, self.handwriting = rng, drawing, hand, handwriting

    def crease(self, drawn_over: bool) -> None:
        rng, half_mm = self.rng, self.drawing.paper.width_mm / 2
        ends = [[-half_mm + rng.uniform(0, 7), 0], [half_mm - rng.uniform(0, 7), 0]]
        if not drawn_over:
            self.drawing.inks.append(Ink([np.array(ends)], _BARE_CREASE, Role.OTHER, rng.uniform(0.3, 1)))
            return
        ends = bowed(rng, np.array(ends[0]), np.array(ends[1]), 0.0012).tolist()
        self._ink([wobbly(rng, ends, rng.uniform(0, 0.15), 2) for _ in range(pick(rng, [1, 2], [3, 1]))])

    def soldier(self, at: Points, letter: str, life: int) -> Circle:
        rng, hand = self.rng, self.hand
        soldier = self._circle(at)
        radius_mm = soldier.radius_mm
        if hand.bodies:
            length_mm = rng.uniform(11, 25)
            if not hand.traces_coin:
                length_mm = float(np.clip(radius_mm * rng.uniform(1.8, 5.5), 7, 36))
            limbs = figures.stick_body(rng, radius_mm, length_mm, hand.sloppy)
            for role, strokes in ((Role.BODY, limbs.body), (Role.ARM, limbs.arms), (Role.LEG, limbs.legs)):
                self._attach(soldier, strokes, role)
            for arm in limbs.arms[: pick(rng, [1, 2], [5, 1])] if chance(rng, hand.gear) else []:
                self._attach(
                    soldier, figures.weapon(rng, arm[-1], np.clip(length_mm * rng.uniform(0.45, 1.05), 7, 24))
                )
        if chance(rng, hand.gear * 0.2):
            self._attach(soldier, figures.headgear(rng, radius_mm))
        self._show_kind(soldier, letter)
        self.write_life(soldier, life)
        return soldier

    def mine(self, at: Points) -> Circle:
        mine = self._circle(at)
        mine.is_mine = True
        dot = spiral(self.rng, self.rng.uniform(0.6, 2.0), 5) + self.rng.normal(0, 0.45, 2)
        self._attach(mine, [dot])
        return mine

    def fort(self, at: Points, outline: Points) -> None:
        drawn = wobbly(self.rng, turned(outline, self.rng.normal(0, 0.5)) + at, self.rng.uniform(0.03, 0.3))
        self.drawing.forts.append(drawn)
        self._ink([drawn], Role.FORT)

    def write_life(self, soldier: Circle, life: int) -> None:
        """Strikes out the life that stands beside him, and writes the new one."""
        rng = self.rng
        if soldier.life:
            self._strike(soldier, soldier.life)
            soldier.struck_lives.append(soldier.life)
            soldier.life = None
        if self.hand.life_as == "nothing":
            return
        size_mm = rng.triangular(3.6, 6.2, 10) if soldier.radius_mm > 6 else rng.uniform(4, 7)
        if life > 9:
            self._write_two_digits(soldier, str(life), size_mm)
            return
        if self.hand.life_as == "inside" and not soldier.struck_lives:
            digit = self.handwriting.glyph(rng, str(life))
            soldier.life = self._write(
                soldier, str(life), digit, soldier.at, min(size_mm, 1.2 * soldier.radius_mm)
            )
            return
        tallied = self.hand.life_as == "tally" and 0 < life <= 5
        strokes = tally(rng, life) if tallied else self.handwriting.glyph(rng, str(life))
        soldier.life = self._write(soldier, str(life), strokes, self._beside(soldier, size_mm), size_mm)

    def cross_out(self, circle: Circle) -> None:
        rng, radius_mm = self.rng, circle.radius_mm
        circle.crossed_out = True
        style = pick(rng, ["x", "zigzag", "spiral", "whole"], [10, 9, 1, 0 if circle.is_mine else 1])
        if style == "x":
            strokes = placed(
                cross(rng, radius_mm * rng.uniform(1.9, 3.2), neat=chance(rng, 0.6)),
                rng.normal(0, 0.11 * radius_mm, 2),
            )
        elif style == "zigzag":
            size_mm = radius_mm * rng.uniform(0.8, 1.2)
            strokes = [
                turned(
                    scribble(rng, (size_mm, size_mm), int(rng.integers(6, 14)), True), rng.uniform(0, np.pi)
                )
                for _ in range(pick(rng, [1, 2], [4, 1]))
            ]
        elif style == "spiral":
            strokes = [spiral(rng, radius_mm, rng.uniform(4, 7))]
        else:
            strokes = placed(
                cross(rng, radius_mm * rng.uniform(4, 5.5), True), np.array([0, radius_mm * 0.5])
            )
        self._attach(circle, placed(strokes, np.zeros(2), rng.normal(0, 0.25)))
        if not self.hand.uneven and circle.hand.pen.grain > 0.2:
            # A quick pencil presses lightly.
            self.drawing.inks[-1].pressure *= rng.uniform(0.6, 1)

    def scribble_limb(self, soldier: Circle, role: Role) -> None:
        limbs = self.drawing.strokes_of(soldier, role)
        if limbs:
            limb = pick(self.rng, limbs)
            across = limb[-1] - limb[0]
            size_mm = (self.rng.uniform(2, 4.5), self.rng.uniform(1.2, 2.8))
            zigzag = scribble(self.rng, size_mm, int(self.rng.integers(5, 12)), False)
            at = limb[int(len(limb) * self.rng.uniform(0.4, 0.75))]
            self._ink(placed([zigzag], at, np.arctan2(across[1], across[0])), owner=soldier)

    def cross(self, at: Points) -> None:
        rng, hand = self.rng, self.hand
        strokes = cross(rng, hand.cross_size_mm * rng.uniform(0.8, 1.25))
        if hand.cross_as == "dot":
            strokes = [spiral(rng, rng.uniform(0.9, 1.5), 5)]
        elif hand.cross_as not in ("x", "plus"):
            size_mm = hand.cross_size_mm * rng.uniform(0.8, 1.25)
            strokes = marks.mark(rng, hand.cross_as, size_mm, hand.pen.width_mm, self.handwriting)
        turn = hand.turn + rng.normal(0, 0.2) + (np.pi / 4 if hand.cross_as == "plus" else 0)
        ink = self._ink(placed(strokes, at, turn), Role.MARK)
        if hand.uneven:
            ink.pen = thickened(random_pen(rng) if chance(rng, 0.2) else hand.pen, rng.uniform(0.7, 2.2))
        self.drawing.crosses.append(at)
        if hand.cross_as in marks.DOTS:
            self.drawing.dots.append(at)
        elif hand.cross_as in marks.SMALL_SHAPES:
            self.drawing.small_shapes.append(at)

    def arrow(self, archer: Circle, angle: float, most_dashes: int = 99) -> DrawnArrow:
        rng, direction = self.rng, heading(angle)
        slip_mm = self.hand.dash_slip_mm
        room_mm = self.drawing.paper.room_mm(archer.at, direction) - rng.uniform(0, 1.5)
        dashes: Strokes = []
        start_mm = 0.0
        while start_mm < room_mm - 2 and len(dashes) < most_dashes:
            end_mm = min(start_mm + INCH_MM + rng.normal(0, slip_mm), room_mm)
            start, end = (
                archer.at + direction * mm + rng.normal(0, slip_mm / 4, 2) for mm in (start_mm, end_mm)
            )
            dashes.append(wobbly(rng, bowed(rng, start, end, 0.006 * slip_mm), 0.1 * slip_mm))
            start_mm = end_mm + INCH_MM + rng.normal(0, slip_mm)
        self._ink(dashes, Role.DASH)
        self.drawing.arrows.append(DrawnArrow(dashes, archer))
        return self.drawing.arrows[-1]

    def doodle(self, at: Points) -> None:
        rng = self.rng
        if chance(rng, 0.5):
            self._ink(placed(figures.doodle(rng), at))
        else:
            word = self.handwriting.word(rng, pick(rng, _REMARKS))
            self._ink(placed(word, at, self.hand.turn + rng.normal(0, 0.2), rng.uniform(3, 8)))

    def _circle(self, at: Points) -> Circle:
        rng, hand = self.rng, self.hand
        radius_mm = hand.head_radius_mm * rng.normal(1, 0.008 if hand.traces_coin else 0.12)
        radius_mm = max(radius_mm, 2.8)
        turn = hand.turn + rng.normal(0, 0.14 * hand.sloppy)
        circle = Circle(at, radius_mm, hand, turn, self._pressure())
        self._attach(
            circle, [(traced_ring if hand.traces_coin else freehand_ring)(rng, radius_mm)], Role.RING
        )
        self.drawing.circles.append(circle)
        return circle

    def _show_kind(self, soldier: Circle, letter: str) -> None:
        rng, style = self.rng, self.hand.kind_as
        glyph = self.handwriting.glyph(rng, letter.lower() if chance(rng, 0.04) else letter)
        if style == "face" or (style in ("beside", "word") and chance(rng, 0.5)):
            self._attach(soldier, figures.face(rng, soldier.radius_mm))
        if style == "letter":
            at = soldier.at + rng.normal(0, 0.08 * soldier.radius_mm, 2)
            soldier.letter = self._write(
                soldier, letter, glyph, at, soldier.radius_mm * rng.uniform(0.6, 1.3)
            )
        elif style == "beside":
            size_mm = rng.uniform(5, 9)
            soldier.letter = self._write(soldier, letter, glyph, self._beside(soldier, size_mm), size_mm)
        elif style == "word":
            size_mm = rng.uniform(4, 6.5)
            above = [-size_mm * rng.uniform(0.5, 2.5), -soldier.radius_mm - size_mm * rng.uniform(0.8, 1.3)]
            word = self.handwriting.word(rng, _WORDS.get(letter, letter + "AMBO"))
            soldier.letter = self._write(
                soldier, letter, word, soldier.at + turned(above, soldier.turn), size_mm
            )

    def _beside(self, soldier: Circle, size_mm: float) -> Points:
        """A spot next to the head, most often up and to the right, and mostly clear of other ink."""
        rng, spots = self.rng, []
        for attempt in range(8):
            angle = rng.normal(-0.4, 0.5) if attempt < 2 and chance(rng, 0.7) else rng.uniform(-3.9, 0.8)
            away_mm = soldier.radius_mm + size_mm * rng.uniform(0.35, 0.95) + rng.uniform(0, 2 + attempt)
            spot = soldier.at + heading(soldier.turn + angle) * away_mm
            spots.append((self.drawing.clearance_mm(spot) * self.drawing.paper.holds(spot, 3), spot))
            if spots[-1][0] > size_mm * rng.uniform(0.25, 0.7):
                break
        return max(spots, key=lambda scored: scored[0])[1]

    def _write(self, owner: Circle, character: str, strokes: Strokes, at: Points, size_mm: float) -> Glyph:
        turn = owner.turn + self.rng.normal(0, 0.1)
        self._ink(placed(strokes, at, turn, size_mm), owner=owner)
        return Glyph(character, at, size_mm, turn)

    def _write_two_digits(self, soldier: Circle, digits: str, size_mm: float) -> None:
        pitch_mm = size_mm * self.rng.uniform(0.62, 0.95)
        soldier.life = Glyph(
            digits, self._beside(soldier, size_mm + pitch_mm), size_mm, soldier.turn, pitch_mm
        )
        for digit in soldier.life.characters():
            narrow = [stroke * (0.85, 1) for stroke in self.handwriting.glyph(self.rng, digit.character)]
            self._write(soldier, digit.character, narrow, digit.at, size_mm)

    def _strike(self, owner: Circle, glyph: Glyph) -> None:
        rng, half_mm = self.rng, (glyph.size_mm + 0.7 * glyph.pitch_mm) * self.rng.uniform(0.5, 0.7)
        slash = bowed(rng, np.array([-half_mm * 1.2, 0]), np.array([half_mm * 1.2, 0]), 0.03)
        slash = turned(slash, pick(rng, [rng.normal(-0.75, 0.25), rng.normal(0, 0.4)], [3, 1]))
        twice = [slash + np.array([0, side * rng.uniform(0.5, 1.2)]) for side in (1, -1)]
        zigzag = scribble(rng, (half_mm * 0.85, half_mm * 0.85), int(rng.integers(5, 16)), chance(rng, 0.3))
        zigzag = turned(zigzag, pick(rng, [0, np.pi / 2, rng.uniform(0, np.pi)]))
        strokes = pick(rng, [[slash], twice, cross(rng, half_mm * 2.5, neat=True), [zigzag]], [5, 2, 2, 5])
        self._ink(placed(strokes, glyph.at + rng.normal(0, 0.3, 2), glyph.turn), owner=owner)

    def _attach(self, owner: Circle, strokes: Strokes, role: Role = Role.OTHER) -> None:
        self._ink(placed(strokes, owner.at, owner.turn), role, owner)

    def _ink(self, strokes: Strokes, role: Role = Role.OTHER, owner: Circle | None = None) -> Ink:
        pressure = owner.pressure * self.rng.uniform(0.9, 1.05) if owner else self._pressure()
        self.drawing.inks.append(Ink(strokes, self.hand.pen, role, pressure, owner))
        return self.drawing.inks[-1]

    def _pressure(self) -> float:
        return self.rng.uniform(0.42, 1.15) if self.hand.uneven else self.rng.uniform(0.85, 1.05)
