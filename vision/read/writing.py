"""Each soldier's letter and life."""

from dataclasses import dataclass

import numpy as np

from rules.house import HouseRules
from vision.arrays import Image, Points
from vision.read import layers
from vision.read.circles import Circle
from vision.read.layers import DIGITS, LETTERS, Layer
from vision.read.networks import NetworkMaps, glyph_chances

_FAINTEST_PEAK = 0.05
_LEAST_CLAIM = 0.05
_NEAR_CLAIM = 0.3
# How far off a glyph's guess at its head usually is.
_OWNER_SPREAD_MM = 8.0
# How much less likely is a life of 0 or above the kind's own, or a glyph turned unlike the rest of its half.
_UNUSUAL = 0.04
_NOT_IN_THE_ARMY = 0.3


@dataclass(frozen=True)
class Writing:
    letter: str | None
    letter_confidence: float
    life: int | None
    life_confidence: float


def read_writing(maps: NetworkMaps, heads: dict[str, Circle], rules: HouseRules) -> dict[str, Writing]:
    found: dict[str, Writing] = {}
    for sign in (-1, 1):
        half = {name: head for name, head in heads.items() if head.centre[1] * sign > 0}
        if half:
            found |= zip(half, _read_half(maps, list(half.values()), sign, rules), strict=True)
    return found


def _read_half(maps: NetworkMaps, heads: list[Circle], sign: int, rules: HouseRules) -> list[Writing]:
    letter_spots, life_spots = (
        [(at, peak) for at, peak in maps.peaks(maps.layers[layer], _FAINTEST_PEAK, 3) if at[1] * sign > 0]
        for layer in (Layer.LETTER, Layer.LIFE)
    )
    letter_of = _assign_glyphs(_claims(maps, letter_spots, heads))
    letters_at = [
        letter_spots[letter_of[i][0]][0] if i in letter_of else head.centre for i, head in enumerate(heads)
    ]
    crops = [
        _crop(maps, at, layers.letter_crop_mm(at, head.centre, head.radius_mm))
        for at, head in zip(letters_at, heads, strict=True)
    ]
    chances = _in_one_pose(
        glyph_chances(crops + [_crop(maps, at, layers.DIGIT_CROP_MM) for at, _ in life_spots])
    )
    digits = chances[len(heads) :, len(LETTERS) : -1]
    life_of = _assign_glyphs(_claims(maps, life_spots, heads) * np.sqrt(digits.sum(axis=1, keepdims=True)))
    army = {kind.letter for kind in rules.kinds if kind.name in rules.soldiers}
    expected = np.array([1.0 if letter in army else _NOT_IN_THE_ARMY for letter in LETTERS])
    writings = []
    for index in range(len(heads)):
        odds = np.append(
            chances[index, : len(LETTERS)] * expected,
            chances[index, -1] * (0.3 if index in letter_of else 10),
        )
        odds /= odds.sum()
        letter = LETTERS[odds.argmax()] if odds.argmax() < len(LETTERS) else None
        life, life_confidence = None, 0.0
        if index in life_of:
            spot, claim = life_of[index]
            life, share = _life(digits[spot], letter, rules)
            life_confidence = share * min(1.0, claim / 0.45)
        writings.append(Writing(letter, float(odds.max()) if letter else 0.0, life, life_confidence))
    return writings


def _crop(maps: NetworkMaps, at: Points, side_mm: float) -> Image:
    return maps.crop(at, side_mm, layers.GLYPH_PX)


def _claims(maps: NetworkMaps, spots: list[tuple[Points, float]], heads: list[Circle]) -> Image:
    """(spots, heads): how strongly each glyph belongs to each head."""
    if not spots:
        return np.zeros((0, len(heads)))
    points, peaks = (np.array(each) for each in zip(*spots, strict=True))
    misses = np.linalg.norm(maps.owners_mm(points)[:, None] - [head.centre for head in heads], axis=-1)
    # Between two heads the guess can pick the wrong one, so any head near enough keeps a small claim.
    beyond_mm = np.linalg.norm(points[:, None] - [head.centre for head in heads], axis=-1) - [
        head.radius_mm for head in heads
    ]
    near = _NEAR_CLAIM * np.exp(-0.5 * (np.maximum(beyond_mm - 6, 0) / 4) ** 2)
    present = np.array([head.confidence * (1 - 0.4 * head.struck) for head in heads])
    return peaks[:, None] * present * np.maximum(np.exp(-0.5 * (misses / _OWNER_SPREAD_MM) ** 2), near)


def _assign_glyphs(claims: Image) -> dict[int, tuple[int, float]]:
    """For each head that gets one, its glyph and the claim."""
    # Sinkhorn's balancing: a head with a glyph of his own lets go of his neighbour's.
    odds, by_head = (claims / _LEAST_CLAIM) ** 2, np.ones(claims.shape[1])
    for _ in range(30):
        by_spot = 1 / (1 + odds @ by_head)
        by_head = 1 / (1 + by_spot @ odds)
    shares = by_spot[:, None] * odds * by_head * (claims > _LEAST_CLAIM)
    taken: dict[int, tuple[int, float]] = {}
    while shares.any():
        spot, head = np.unravel_index(shares.argmax(), shares.shape)
        taken[int(head)] = int(spot), float(claims[spot, head])
        shares[spot] = shares[:, head] = 0
    return taken


def _in_one_pose(chances: Image) -> Image:
    """(crops, glyphs). One player writes one way up, so each crop is read in the light of the others."""
    votes = np.log(chances.sum(axis=1) + _UNUSUAL)
    others = votes.sum(axis=0) - votes
    poses = np.exp(others - others.max(axis=1, keepdims=True))
    weighed = np.einsum("cgp,cp->cg", chances, poses / poses.sum(axis=1, keepdims=True) + _UNUSUAL)
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))


def _life(chances: Image, letter: str | None, rules: HouseRules) -> tuple[int, float]:
    kinds = [kind for kind in rules.kinds if kind.letter == letter] or rules.kinds
    lives = np.array(list(DIGITS), int)
    odds = chances * np.where((lives > 0) & (lives <= max(kind.life for kind in kinds)), 1, _UNUSUAL)
    return int(lives[odds.argmax()]), float(odds.max() / odds.sum())
