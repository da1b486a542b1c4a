"""Reads the new ink: once alone on clean paper, and once among all the rest."""

from dataclasses import replace

import cv2
import numpy as np

from rules.battle import Battle
from rules.referee.observed import BELIEVED, Change, SeenMark, SeenPiece
from rules.sheet import Cross, Figure, Mine
from vision.arrays import Image, Points
from vision.change.difference import Difference
from vision.geometry import sample
from vision.read.arrows import find_arrows
from vision.read.circles import SPOKES, Circle, confidence_of, find_circles
from vision.read.layers import Layer
from vision.read.limbs import find_figures
from vision.read.networks import NetworkMaps, ink_maps
from vision.read.tracing import point
from vision.read.writing import read_writing

_FAINTEST_CROSS = 0.06
_EVEN_CROSS = 0.24
# The share of the paper within 3 mm of its crossing that a new X inks, at the least.
_CROSS_INK = 0.1
# A scribble is full of crossings: one may pass for the turn that is due, but never for an extra turn.
_MOST_IN_A_SCRIBBLE = 0.6


def read_change(
    maps: NetworkMaps, last: NetworkMaps, changed: Difference, battle: Battle, error_mm: float
) -> Change:
    reader = _ChangeReader(maps, last, changed)
    living = {soldier.id: soldier.figure for soldier in battle.soldiers if soldier.life}
    heads = {piece_id: _circle_of(figure) for piece_id, figure in living.items()}
    new_circles = {f"new{i}": circle for i, circle in enumerate(reader.circles(), 1)}
    new_heads = {piece_id: circle for piece_id, circle in new_circles.items() if not circle.is_mine}
    figures = find_figures(reader.alone, new_heads)
    writings = read_writing(maps, heads | new_heads, battle.rules)
    drawn = [
        SeenPiece(Mine(piece_id, point(circle.centre), round(circle.radius_mm, 2)), circle.confidence)
        if circle.is_mine
        else SeenPiece(
            figures[piece_id][0], circle.confidence, 0.0, figures[piece_id][1:], **vars(writings[piece_id])
        )
        for piece_id, circle in new_circles.items()
    ]
    arrows = find_arrows(reader.dashes(), heads | new_heads, battle.paper, battle.rules, as_far_as_drawn=True)
    return Change(
        marks=(*reader.crosses(), *arrows),
        drawn=tuple(drawn),
        struck={piece_id: reader.struck(head) for piece_id, head in heads.items()},
        erased={piece_id: reader.erased(head) for piece_id, head in heads.items()},
        lives={piece_id: life for piece_id in heads if (life := writings[piece_id].life) is not None},
        error_mm=error_mm,
    )


def _circle_of(figure: Figure) -> Circle:
    return Circle(np.array(figure.head), figure.radius_mm, 0.0, 1.0, False, 0.0)


class _ChangeReader:
    def __init__(self, maps: NetworkMaps, last: NetworkMaps, changed: Difference) -> None:
        self._maps, self._last = maps, last
        self.alone = ink_maps(changed.new_ink)
        self._new = changed.new.astype(np.float32)
        self._near_new, self._near_lost = (
            cv2.dilate(mask.astype(np.uint8), np.ones((5, 5), np.uint8))
            for mask in (changed.new, changed.lost)
        )
        self._old_circles = [circle for circle in find_circles(last) if circle.confidence >= BELIEVED]

    def circles(self) -> list[Circle]:
        found: list[Circle] = []
        for circle in (*find_circles(self.alone), *find_circles(self._maps)):
            if all(_apart_mm(circle, other.centre) > 0.5 * other.radius_mm for other in found):
                rim = self._share(self._near_new, circle.centre + SPOKES * circle.radius_mm)
                redrawn = any(
                    _apart_mm(old, circle.centre) < 0.3 * old.radius_mm for old in self._old_circles
                )
                seen = self._standing(self._maps, circle) + self._standing(self.alone, circle)
                confidence = confidence_of(seen / 2, 0.3) * min(1.0, rim / 0.65) ** 2
                if confidence > 0.2 and not redrawn:
                    found.append(replace(circle, confidence=confidence))
        return found

    def crosses(self) -> list[SeenMark]:
        alone, among = self.alone.layers[Layer.CROSS], self._maps.layers[Layer.CROSS]
        before = cv2.dilate(self._last.layers[Layer.CROSS], np.ones((3, 3), np.uint8))
        fresh = np.maximum(among - before, 0)
        crosses = []
        for at, peak in self._maps.peaks((alone + fresh + np.sqrt(alone * fresh)) / 3, _FAINTEST_CROSS, 3.0):
            inked = self._share(self._new, at + SPOKES[::2] * np.linspace(0.8, 3, 5)[:, None, None])
            confidence = confidence_of(peak, _EVEN_CROSS) * min(1.0, inked / _CROSS_INK)
            if self._strikes_something_out(at):
                # Alone on clean paper any X looks like an attack; only its surroundings can say otherwise.
                confidence = min(confidence, confidence_of(float(self._maps.at(Layer.CROSS, at)), 0.4))
            if self._is_in_a_new_crossing_out(at, 1.0):
                confidence = min(confidence, _MOST_IN_A_SCRIBBLE)
            crosses.append(SeenMark(Cross(point(at)), confidence))
        return crosses

    def dashes(self) -> NetworkMaps:
        """The maps, with only new dashes in them."""
        layers = self.alone.layers.copy()
        inked = self.alone.grey_ink > 30
        new = np.zeros(layers.shape[1:], np.uint8)
        shrunk = cv2.dilate(inked.astype(np.uint8), np.ones((5, 5), np.uint8))[::2, ::2]
        new[: shrunk.shape[0], : shrunk.shape[1]] = shrunk
        layers[Layer.DASH] = np.maximum(layers[Layer.DASH], self._maps.layers[Layer.DASH] * new)
        return replace(self.alone, layers=layers)

    def struck(self, head: Circle) -> float:
        inside = head.centre + SPOKES * (np.linspace(0.2, 0.9, 6) * head.radius_mm)[:, None, None]
        struck_now, struck_before = (self._struck_share(maps, head) for maps in (self._maps, self._last))
        inked = self._share(self._near_new, inside)
        # New ink in every quarter of the head is no small X or passing dash.
        quarters = np.sort([self._share(self._near_new, each) for each in np.split(inside[3:], 4, axis=1)])
        spread = float(np.clip(quarters[1] / 0.2, 0, 1))
        return min(1.0, inked / 0.12) * max(
            struck_now - 0.5 * struck_before, 0.6 * spread * min(1.0, inked / 0.4)
        )

    def erased(self, head: Circle) -> float:
        rim = self._share(self._near_lost, head.centre + SPOKES * (head.radius_mm + 0.3))
        return float(np.interp(rim, [0.2, 0.7], [0, 1]))

    def _strikes_something_out(self, at: Points) -> bool:
        around = at + SPOKES[::6] * np.array([0.0, 1.5])[:, None, None]
        on_a_life = self._last.at(Layer.LIFE, around).max() > 0.35
        return bool(on_a_life) or self._is_in_a_new_crossing_out(at, 0.45)

    def _is_in_a_new_crossing_out(self, at: Points, radius_share: float) -> bool:
        return any(
            _apart_mm(old, at) < radius_share * old.radius_mm and self.struck(old) > BELIEVED
            for old in self._old_circles
        )

    def _share(self, mask: Image, points_mm: Points) -> float:
        return float(sample(mask, self._maps.flat.to_px(points_mm).reshape(1, -1, 2)).mean())

    @staticmethod
    def _standing(maps: NetworkMaps, circle: Circle) -> float:
        return float(maps.at(Layer.HEAD, circle.centre) + maps.at(Layer.MINE, circle.centre))

    def _struck_share(self, maps: NetworkMaps, circle: Circle) -> float:
        struck = float(maps.at(Layer.STRUCK_HEAD, circle.centre) + maps.at(Layer.STRUCK_MINE, circle.centre))
        return struck / (struck + self._standing(maps, circle) + 0.02)


def _apart_mm(circle: Circle, at: Points) -> float:
    return float(np.hypot(*(circle.centre - at)))
