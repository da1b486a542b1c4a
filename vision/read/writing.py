"""Each soldier's letter and life, or that he has none."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from rules.house import HouseRules
from vision.arrays import Array, Points
from vision.read import layers
from vision.read.circles import Circle
from vision.read.layers import LETTERS, POSES, Layer
from vision.read.networks import NetworkMaps, glyph_chances

_FAINTEST_PEAK, _GLYPHS_APART_MM = 0.03, 2.4
_LEAST_CLAIM = 0.03
# How far off a glyph's guess at its head usually is.
_OWNER_SPREAD_MM = 8.0
# The guess can pick the wrong one of two heads, so a head this near keeps a small claim, which fades beyond.
_NEAR_MM, _NEAR_FADES_MM, _NEAR_CLAIM = 6.0, 4.0, 0.45
_CLAIM_OF_THE_FALLEN = 0.6
# How much less likely is a life of 0 or above the kind's own, or a glyph turned unlike the rest of its half.
_UNUSUAL = 0.01
# The same for the letter of a kind that is not in the army, and for one that is no kind's.
_NOT_IN_THE_ARMY, _NOT_IN_THE_RULES = 0.3, 0.04
# With a claim this strong, and no other evidence, a glyph is as likely written as not.
_EVEN_LETTER_CLAIM, _EVEN_DIGIT_CLAIM = 0.33, 0.15
_SURE_DIGIT_CLAIM = 0.45
# A player labels all his soldiers or none: the odds of a label if none of the others has one, and if all do.
_BY_THE_OTHERS = (0.04, 8.0)
# The two digits of one life stand this far apart, and no more than this out of line.
_DIGIT_PITCH_MM, _OUT_OF_LINE = (2.4, 9.5), 0.55
# The weaker of the two must be this clear: more if the rules allow nobody so much life.
_SECOND_DIGIT, _UNHEARD_OF_SECOND_DIGIT = 0.08, 0.33
# A peak over this height is measured this far round, to see if it is two digits.
_FAINTEST_RIDGE, _RIDGE_MM = 0.2, 5.0
# The way that writing runs in each pose: turned by quarters, then the same mirrored.
_RIGHTWARDS = np.array([[1, 0], [0, -1], [-1, 0], [0, 1], [-1, 0], [0, 1], [1, 0], [0, -1]])


@dataclass(frozen=True)
class Writing:
    letter: str | None
    letter_confidence: float
    life: int | None
    life_confidence: float


@dataclass(frozen=True)
class _Spots:
    """Where one layer peaks on a half."""

    at: Points
    claims: Array  # (spots, heads): how strongly each belongs to each head


def read_writing(maps: NetworkMaps, heads: dict[str, Circle], rules: HouseRules) -> dict[str, Writing]:
    """The writing of each head, by its id. A letter may be any capital, even one that is no kind's."""
    found: dict[str, Writing] = {}
    for sign in (-1, 1):
        half = {piece_id: head for piece_id, head in heads.items() if head.centre[1] * sign > 0}
        if half:
            found |= zip(half, _read_half(maps, list(half.values()), sign, rules), strict=True)
    return found


def _read_half(maps: NetworkMaps, heads: list[Circle], sign: int, rules: HouseRules) -> list[Writing]:
    letter_peaks, digit_peaks = (
        [
            each
            for each in maps.peaks(maps.layers[layer], _FAINTEST_PEAK, _GLYPHS_APART_MM)
            if each[0][1] * sign > 0
        ]
        for layer in (Layer.LETTER, Layer.LIFE)
    )
    # A digit beside a head that has no letter half looks like one.
    letter_spots = _spots(
        maps, [each for each in letter_peaks if maps.at(Layer.LIFE, each[0]) < each[1]], heads
    )
    if _most_life(None, rules) > 9:
        digit_peaks = [(part, peak) for at, peak in digit_peaks for part in _parted(maps, at, digit_peaks)]
    digit_spots = _spots(maps, digit_peaks, heads)
    letters_at, letter_claims = np.array([head.centre for head in heads]), np.zeros(len(heads))
    for spot, head in _assign_glyphs(letter_spots.claims):
        letters_at[head], letter_claims[head] = letter_spots.at[spot], letter_spots.claims[spot, head]
    sides_mm = [
        layers.letter_crop_mm(at, head.centre, head.radius_mm)
        for at, head in zip(letters_at, heads, strict=True)
    ]
    sides_mm += [layers.DIGIT_CROP_MM] * len(digit_spots.at)
    crops = [
        maps.crop(at, side_mm, layers.GLYPH_PX)
        for at, side_mm in zip([*letters_at, *digit_spots.at], sides_mm, strict=True)
    ]
    chances, pose = _in_one_pose(glyph_chances(crops, np.arange(len(crops)) < len(heads)))
    letters = _letters(chances[: len(heads), layers.AS_LETTER], letter_claims, heads, rules)
    digits = chances[len(heads) :, layers.AS_DIGIT][:, :-1]
    lives = _lives(digit_spots, digits, pose, heads, [_most_life(letter, rules) for letter, _ in letters])
    return [Writing(*letter, *life) for letter, life in zip(letters, lives, strict=True)]


def _parted(maps: NetworkMaps, at: Points, peaks: list[tuple[Points, float]]) -> list[Points]:
    """The digits of one peak. Two small ones run together into a ridge, whose length tells their pitch."""
    near = [peak for other, peak in peaks if np.hypot(*(other - at)) < _DIGIT_PITCH_MM[1]]
    if len(near) > 1 or near[0] < _FAINTEST_RIDGE:
        return [at]
    around = at + np.mgrid[-_RIDGE_MM:_RIDGE_MM:21j, -_RIDGE_MM:_RIDGE_MM:21j].reshape(2, -1).T
    weights = maps.at(Layer.LIFE, around)
    (across, along), ways = np.linalg.eigh(np.cov(around.T, aweights=weights))
    half_pitch_mm = np.sqrt(along - across)
    middle = np.average(around, axis=0, weights=weights)
    return (
        [middle + side * half_pitch_mm * ways[:, 1] for side in (-1, 1)]
        if 2 * half_pitch_mm > _DIGIT_PITCH_MM[0]
        else [at]
    )


def _spots(maps: NetworkMaps, found: list[tuple[Points, float]], heads: list[Circle]) -> _Spots:
    if not found:
        return _Spots(np.zeros((0, 2)), np.zeros((0, len(heads))))
    at, peaks = (np.array(each) for each in zip(*found, strict=True))
    centres, radii_mm = (
        np.array([head.centre for head in heads]),
        np.array([head.radius_mm for head in heads]),
    )
    misses_mm = np.linalg.norm(maps.owners_mm(at)[:, None] - centres, axis=-1)
    beyond_mm = np.linalg.norm(at[:, None] - centres, axis=-1) - radii_mm
    near = _NEAR_CLAIM * np.exp(-0.5 * (np.maximum(beyond_mm - _NEAR_MM, 0) / _NEAR_FADES_MM) ** 2)
    present = np.array(
        [head.confidence * np.interp(head.struck, [0, 1], [1, _CLAIM_OF_THE_FALLEN]) for head in heads]
    )
    return _Spots(
        at,
        peaks[:, None] * present * np.maximum(np.exp(-0.5 * (misses_mm / _OWNER_SPREAD_MM) ** 2), near),
    )


def _assign_glyphs(claims: Array) -> list[tuple[int, int]]:
    """Pairs of a glyph and its head, one to one, with the strongest claims in all."""
    worth = np.log(np.maximum(claims / _LEAST_CLAIM, 1))
    return [
        (spot, head)
        for spot, head in zip(*linear_sum_assignment(worth, maximize=True), strict=True)
        if worth[spot, head]
    ]


def _in_one_pose(chances: Array) -> tuple[Array, int]:
    """(crops, glyphs), and the half's pose. A player writes one way up, so the other crops vote on it."""
    votes = np.log(chances[:, :-1].sum(axis=1) + chances[:, -1].sum(axis=1, keepdims=True) / POSES + _UNUSUAL)
    others = votes.sum(axis=0) - votes
    poses = np.exp(others - others.max(axis=1, keepdims=True))
    poses = poses / poses.sum(axis=1, keepdims=True) + _UNUSUAL
    weighed = np.einsum("cgp,cp->cg", chances, poses)
    # What is no glyph has no way up.
    weighed[:, -1] = chances[:, -1].sum(axis=1) * poses.mean(axis=1)
    return weighed / weighed.sum(axis=1, keepdims=True), int(votes.sum(axis=0).argmax())


def _is_written(claims: Array, even_claim: float, legible: Array, heads: list[Circle]) -> Array:
    """The chance that each head has a glyph, from its claim, its looks and whether the other heads have."""
    odds = ((claims + _LEAST_CLAIM / 2) / even_claim) ** 2 * np.sqrt((legible + 1e-4) / (1 - legible + 0.05))
    standing = np.array([head.confidence * (1 - head.struck) for head in heads]) * (1 - np.eye(len(heads)))
    others = (standing @ (odds / (1 + odds)) + 0.25) / (standing.sum(axis=1) + 0.5)
    odds *= np.exp(np.interp(others, [0, 1], np.log(_BY_THE_OTHERS)))
    return np.asarray(odds / (1 + odds))


def _letters(
    chances: Array, claims: Array, heads: list[Circle], rules: HouseRules
) -> list[tuple[str | None, float]]:
    known = {kind.letter: _NOT_IN_THE_ARMY for kind in rules.kinds}
    known |= {kind.letter: 1.0 for kind in rules.kinds if kind.name in rules.soldiers}
    odds = chances[:, :-1] * [known.get(letter, _NOT_IN_THE_RULES) for letter in LETTERS] + 1e-12
    written = _is_written(claims, _EVEN_LETTER_CLAIM, 1 - chances[:, -1], heads)
    return [
        (LETTERS[own.argmax()], float(there * own.max() / own.sum())) if there > 0.5 else (None, 0.0)
        for own, there in zip(odds, written, strict=True)
    ]


def _most_life(letter: str | None, rules: HouseRules) -> int:
    return max(kind.life for kind in [kind for kind in rules.kinds if kind.letter == letter] or rules.kinds)


def _lives(
    spots: _Spots, digits: Array, pose: int, heads: list[Circle], most_lives: list[int]
) -> list[tuple[int | None, float]]:
    """Each head's life and its confidence. `digits` is (spots, 10)."""
    legible = digits.sum(axis=1)
    numbers = _numbers(spots, legible, pose, most_lives)
    claims = np.reshape([spots.claims[number].max(axis=0) for number in numbers], (-1, len(heads)))
    looks = np.array([legible[number].max() for number in numbers])
    number_of = {head: number for number, head in _assign_glyphs(claims * np.sqrt(looks)[:, None])}
    own_claims, own_looks = np.zeros((2, len(heads)))
    for head, number in number_of.items():
        own_claims[head], own_looks[head] = claims[number, head], looks[number]
    written = _is_written(own_claims, _EVEN_DIGIT_CLAIM, own_looks, heads) > 0.5
    lives: list[tuple[int | None, float]] = [(None, 0.0)] * len(heads)
    for head, number in number_of.items():
        if written[head]:
            life, share = _life(digits[numbers[number]], most_lives[head])
            lives[head] = life, share * min(1.0, float(own_claims[head]) / _SURE_DIGIT_CLAIM)
    return lives


def _numbers(spots: _Spots, legible: Array, pose: int, most_lives: list[int]) -> list[list[int]]:
    """The spots of each number, tens first. Two clear digits in line that claim one head are one number."""
    owners, clearness = spots.claims.argmax(axis=1), spots.claims.max(axis=1) * legible
    least = np.where(np.array(most_lives)[owners] > 9, _SECOND_DIGIT, _UNHEARD_OF_SECOND_DIGIT)
    waiting, numbers = np.argsort(-clearness).tolist(), []
    while waiting:
        number = [first := waiting.pop(0)]
        along_mm = (spots.at - spots.at[first]) @ _RIGHTWARDS[pose]
        apart_mm = np.linalg.norm(spots.at - spots.at[first], axis=1)
        in_line = (np.abs(along_mm) >= np.cos(_OUT_OF_LINE) * apart_mm) & (apart_mm < _DIGIT_PITCH_MM[1])
        fits = in_line & (owners == owners[first]) & (clearness >= least)
        if seconds := [spot for spot in waiting if fits[spot]]:
            waiting.remove(seconds[0])
            number.append(seconds[0])
        numbers.append(sorted(number, key=along_mm.__getitem__))
    return numbers


def _life(digits: Array, most: int) -> tuple[int, float]:
    """The likeliest life that (1 or 2, 10) digits spell, and its share of the odds."""
    odds = digits[0] if len(digits) == 1 else np.outer(*digits).ravel() * (np.arange(100) > 9)
    lives = np.arange(len(odds))
    odds = odds * np.where((lives > 0) & (lives <= most), 1, _UNUSUAL) + 1e-12
    return int(odds.argmax()), float(odds.max() / odds.sum())
