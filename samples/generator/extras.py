"""What players add to a played half: names, sums, doodles, notes, and traces of their attacks."""

from dataclasses import replace
from string import ascii_uppercase, digits

import numpy as np

from samples.generator import figures, marks
from samples.generator.drawing import Circle, Ink, Role
from samples.generator.hands import Pen, coloured_pen
from samples.generator.handwriting import tally
from samples.generator.scenes import Half
from samples.generator.strokes import (
    Points,
    Strokes,
    arc,
    bowed,
    chance,
    cross,
    freehand_ring,
    heading,
    pick,
    placed,
    scribble,
    turned,
    wobbly,
)

_FOLD = np.array([1, -1])


def many_attacks(half: Half) -> None:
    for _ in range(half.rng.integers(3, 9)):
        at = pick(half.rng, _some_soldiers(half, 1)).at + heading(half.rng.uniform(0, 7)) * half.rng.uniform(
            8, 60
        )
        apart = all(np.hypot(*(at - other)) > 4 for other in half.drawing.crosses)
        if apart and half.fits(at, 2.5) and half.drawing.clearance_mm(at) > half.rng.uniform(0, 4):
            half.artist.cross(at)


def many_arrows(half: Half) -> None:
    archer = pick(half.rng, _some_soldiers(half, 1))
    for _ in range(half.rng.integers(1, 4)):
        half.artist.arrow(archer, half.rng.uniform(0, 2 * np.pi))


def large_army(half: Half) -> None:
    for _ in range(half.rng.integers(10, 16)):
        half.artist.soldier(
            half.free_spot(13, 20), pick(half.rng, ascii_uppercase), int(half.rng.integers(1, 30))
        )


def doodles(half: Half) -> None:
    rng = half.rng
    for _ in range(rng.integers(1, 6)):
        size_mm = rng.uniform(9, 30)
        real = half.artist.handwriting.doodle(rng) if chance(rng, 0.55) else None
        _somewhere(half, placed(real, np.zeros(2), scale=size_mm) if real else figures.scenery(rng, size_mm))


def names(half: Half) -> None:
    rng = half.rng
    for _ in range(rng.integers(1, 5)):
        alphabet = pick(rng, [ascii_uppercase + "XXTAAMNKO", "abkmn", digits], [6, 1, 1.5])
        name = "".join(pick(rng, alphabet) for _ in range(rng.integers(2, 7)))
        # An X at the end of a name is the likeliest to pass for an attack.
        _write(half, name + "X" * chance(rng, 0.35))


def sums(half: Half) -> None:
    rng = half.rng
    for _ in range(rng.integers(1, 4)):
        first, second = rng.integers(1, 13, 2)
        _write(half, f"{first}{pick(rng, 'X+-')}{second}" + f"={first * second}" * chance(rng, 0.7))


def score_tallies(half: Half) -> None:
    rng = half.rng
    groups = [tally(rng, count) for count in [5] * rng.integers(3) + [int(rng.integers(1, 6))]]
    row = [stroke + np.array([1.5 * place, 0]) for place, group in enumerate(groups) for stroke in group]
    _somewhere(half, placed(row, np.zeros(2), scale=rng.uniform(5, 10)))


def noughts_and_crosses(half: Half) -> None:
    rng, cell_mm = half.rng, half.rng.uniform(7, 12)
    lines = [np.array([[side, -1.5], [side, 1.5]]) * cell_mm for side in (-0.5, 0.5)]
    strokes = [wobbly(rng, line, 0.5) for line in (*lines, *(line[:, ::-1] for line in lines))]
    for turn, cell in enumerate(rng.permutation(9)[: rng.integers(4, 10)]):
        played = [freehand_ring(rng, cell_mm * 0.3)] if turn % 2 else cross(rng, cell_mm * 0.7)
        strokes += placed(played, (np.array(divmod(cell, 3)) - 1) * cell_mm)
    _somewhere(half, strokes)


def shading(half: Half) -> None:
    rng = half.rng
    for _ in range(rng.integers(1, 4)):
        size_mm = (rng.uniform(4, 16), rng.uniform(3, 9))
        passes = [scribble(rng, size_mm, int(rng.integers(6, 36)), chance(rng, 0.5)) for _ in range(2)]
        _somewhere(half, [turned(each, rng.uniform(0, np.pi)) for each in passes[: rng.integers(1, 3)]])


def stray_strokes(half: Half) -> None:
    """Slips of the pen and lines for scenery, which are no dashes."""
    rng = half.rng
    for _ in range(rng.integers(1, 5)):
        end = heading(rng.uniform(0, np.pi)) * pick(rng, [rng.uniform(2, 9), rng.uniform(9, 50)])
        _somewhere(half, [wobbly(rng, bowed(rng, -end, end, pick(rng, [0.02, 0.15])), 0.4)])


def speech_bubbles(half: Half) -> None:
    rng = half.rng
    for soldier in _some_soldiers(half, 0.35):
        word = half.artist.handwriting.word(rng, pick(rng, ["OW", "HA", "NO", "HELP"]))
        word = placed(word, np.array([2.0 - 1.1 * len(word), 0]), scale=3.5)
        bubble = [freehand_ring(rng, 6) * (1.7, 1), np.array([[-5, 5], [-10, 10], [-1, 6]]), *word]
        at = soldier.at + turned([soldier.radius_mm + 10, -soldier.radius_mm - 10], soldier.turn)
        _add(half, placed(bubble, at, soldier.turn))


def turn_numbers(half: Half) -> None:
    rng = half.rng
    for number, at in enumerate(_own_marks(half), 1):
        beside = at + heading(rng.uniform(0, 2 * np.pi)) * (half.artist.hand.cross_size_mm / 2 + 3.5)
        written = half.artist.handwriting.word(rng, str(number))
        _add(half, placed(written, beside, half.artist.hand.turn, rng.uniform(2.5, 4.5)))


def reach_lines(half: Half) -> None:
    """A ruled line from a soldier to his mark, or an arc that shows how far he reaches."""
    rng, pressure = half.rng, half.rng.uniform(0.3, 0.9)
    for at in _own_marks(half)[:6]:
        soldier = min(_some_soldiers(half, 1), key=lambda each: np.hypot(*(each.at - at)))
        angle, away_mm = np.arctan2(*(at - soldier.at)[::-1]), np.hypot(*(at - soldier.at))
        line = np.outer([soldier.radius_mm, max(away_mm - rng.uniform(0, 5), 11)], heading(angle))
        shape = pick(rng, [line, arc(76, angle - 0.5, angle + 0.5)], [3, 1]) + soldier.at
        _add(half, [wobbly(rng, shape, 0.15)], pressure=pressure)


def arrowheads(half: Half) -> None:
    for arrow in half.drawing.arrows:
        if arrow.dashes and arrow.archer.hand is half.artist.hand:
            last = arrow.dashes[-1]
            barbs = np.array([[-1, -0.6], [0, 0], [-1, 0.6]]) * half.rng.uniform(2.5, 5)
            _add(half, placed([barbs], last[-1], np.arctan2(*(last[-1] - last[0])[::-1])))


def coloured_in(half: Half) -> None:
    rng = half.rng
    for soldier in _some_soldiers(half, 0.7):
        pen = coloured_pen(rng, (0.12, 0.45), (1.2, 2.6), rng.uniform(0.05, 0.4))
        radius_mm = soldier.radius_mm * rng.uniform(0.8, 1)
        fill = scribble(rng, (radius_mm, radius_mm), int(radius_mm * rng.uniform(2, 3.5)), True)
        _add(half, placed([fill], soldier.at, rng.uniform(0, np.pi)), pen, owner=soldier)


def costumes(half: Half) -> None:
    for soldier in _some_soldiers(half, 0.8):
        worn = figures.costume(half.rng, soldier.radius_mm)
        _add(half, placed(worn, soldier.at, soldier.turn), owner=soldier)


def ringed_lives(half: Half) -> None:
    for soldier in _some_soldiers(half, 0.9):
        if soldier.life:
            shape = pick(half.rng, ["ring", "square", "heart"], [3, 1, 1])
            frame = marks.small_shape(half.rng, shape, soldier.life.size_mm * 0.85)
            _add(half, placed([frame], soldier.life.at, soldier.turn), owner=soldier)


def highlighter(half: Half) -> None:
    rng = half.rng
    for _ in range(rng.integers(1, 5)):
        end = heading(rng.uniform(0, np.pi)) * rng.uniform(5, 30)
        pen = coloured_pen(rng, (0.25, 0.6), (2.5, 4), 0.03)
        _add(half, [bowed(rng, -end, end, 0.05) + half.any_spot(10)], pen)


def smudges(half: Half) -> None:
    """A hand or an eraser has dragged some of the ink sideways."""
    rng, drag = half.rng, heading(half.rng.uniform(0, 2 * np.pi))
    for ink in [each for each in half.drawing.inks if each.pen is half.artist.hand.pen and not each.erased]:
        if chance(rng, 0.25):
            pen = replace(ink.pen, width_mm=2.0, blur_mm=rng.uniform(0.6, 1.5))
            _add(half, placed(ink.strokes, drag * rng.uniform(0.5, 2.5)), pen, rng.uniform(0.08, 0.3))


def crossed_out_fort(half: Half) -> None:
    rng, drawing = half.rng, half.drawing
    for number, fort in enumerate(drawing.forts):
        low, high = fort.min(axis=0), fort.max(axis=0)
        if (low + high)[1] * half.sign > 0 and chance(rng, 0.6):
            reach_x, reach_y = (high - low) / 2 * rng.uniform(0.8, 1.15)
            tips = np.array([[reach_x, reach_y], [reach_x, -reach_y]]) + rng.normal(0, 1.5, (2, 2))
            large_x = [wobbly(rng, bowed(rng, -tip, tip, 0.03), 0.3) for tip in tips]
            zigzag = [scribble(rng, (reach_x, reach_y), int(rng.integers(6, 18)), chance(rng, 0.6))]
            _add(half, placed(pick(rng, [large_x, zigzag], [3, 2]), (low + high) / 2, rng.normal(0, 0.1)))
            drawing.crossed_out_forts.add(number)


def rubbed_through(half: Half) -> None:
    """Each mark is folded over and rubbed, which leaves a faint double where it lands."""
    rng, strength = half.rng, half.rng.uniform(0.15, 0.5)
    _aim_at_the_enemy(half)
    for ink in [each for each in half.drawing.inks if each.role is Role.MARK]:
        if ink.outline_points[:, 1].mean() * half.sign > 0:
            pen = replace(ink.pen, blur_mm=rng.uniform(0.1, 0.5))
            double = placed([stroke * _FOLD for stroke in ink.strokes], rng.normal(0, 0.3, 2))
            _add(half, double, pen, ink.pressure * strength * rng.uniform(0.75, 1.2))


def ringed_landings(half: Half) -> None:
    """The player notes where each of his marks landed, with a small ring or the like."""
    rng, shape = half.rng, pick(half.rng, ["ring", "star", "tick"], [8, 1, 1])
    pen = half.artist.hand.pen if chance(rng, 0.7) else coloured_pen(rng, (0.5, 0.95), (0.3, 0.8), 0.1)
    _aim_at_the_enemy(half)
    for at in _own_marks(half):
        if chance(rng, 0.8):
            landing = at * _FOLD + rng.normal(0, 0.5, 2)
            _add(half, [marks.small_shape(rng, shape, rng.uniform(1.7, 3.6)) + landing], pen)
            half.drawing.small_shapes.append(landing)


def _aim_at_the_enemy(half: Half) -> None:
    for enemy in [each for each in half.drawing.circles if each.at[1] * half.sign < 0 and each.standing]:
        at = (enemy.at + half.rng.normal(0, 7, 2)) * _FOLD
        if chance(half.rng, 0.5) and half.fits(at, 3) and half.drawing.clearance_mm(at) > 2:
            half.artist.cross(at)


def _own_marks(half: Half) -> list[Points]:
    return [at for at in half.drawing.crosses if at[1] * half.sign > 0]


def _some_soldiers(half: Half, share: float) -> list[Circle]:
    own = [each for each in half.drawing.circles if each.hand is half.artist.hand and not each.is_mine]
    return [each for each in own if chance(half.rng, share)]


def _write(half: Half, text: str) -> None:
    word = half.artist.handwriting.word(half.rng, text)
    _somewhere(half, placed(word, np.zeros(2), scale=half.rng.uniform(3.5, 11)))


def _somewhere(half: Half, strokes: Strokes) -> None:
    """Draws them upright for the player, where the half has most room."""
    points = np.vstack(strokes)
    strokes = placed(strokes, -(points.min(axis=0) + points.max(axis=0)) / 2)
    at = half.free_spot(float(np.clip(np.ptp(points, axis=0).max() / 2, 6, 20)), tries=12)
    _add(half, placed(strokes, at, half.artist.hand.turn + half.rng.normal(0, 0.15)))


def _add(
    half: Half, strokes: Strokes, pen: Pen | None = None, pressure: float = 0.95, owner: Circle | None = None
) -> None:
    half.drawing.inks.append(Ink(strokes, pen or half.artist.hand.pen, Role.OTHER, pressure, owner))
