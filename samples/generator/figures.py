"""Stick figures, faces and gear. The head is at the origin and the feet are towards +y."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from samples.generator.strokes import (
    Points,
    Strokes,
    arc,
    bowed,
    chance,
    freehand_ring,
    heading,
    pick,
    placed,
    scribble,
    spiral,
    turned,
    wobbly,
)

DOWN = np.pi / 2


@dataclass(frozen=True)
class Limbs:
    body: Strokes
    arms: Strokes
    legs: Strokes


def stick_body(rng: Generator, neck_mm: float, length_mm: float, sloppy: float) -> Limbs:
    """A body `length_mm` long that starts `neck_mm` below the centre of the head."""
    neck = heading(DOWN + rng.normal(0, 0.15 * sloppy)) * (neck_mm + rng.normal(0, 0.5 * sloppy))
    hip = neck + heading(DOWN + rng.normal(0, 0.1 * sloppy)) * length_mm
    spine = bowed(rng, neck, hip, 0.03 * sloppy)
    body = [spine]
    shoulder_at = pick(rng, [rng.uniform(0.15, 0.6), rng.uniform(0, 0.15)], [3, 1])
    arm_mm = np.clip(length_mm * rng.uniform(0.4, 0.9), 4, 18)
    droop = pick(rng, [rng.normal(0, 0.15), rng.uniform(0.2, 1.05), rng.uniform(-0.9, -0.2)], [3, 5, 2])
    droop = max(droop, -0.2) if shoulder_at < 0.2 else droop
    slant = rng.normal(0, 0.2 * sloppy)
    leg_mm, stance = np.clip(length_mm * rng.uniform(0.45, 1.05), 5, 21), rng.uniform(0.3, 0.95)
    arms, legs = [], []
    for side in (1, -1):
        along = np.clip(shoulder_at + rng.normal(0, 0.04 * sloppy), 0, 0.8) * (len(spine) - 1)
        shoulder = np.array([np.interp(along, np.arange(len(spine)), axis) for axis in spine.T])
        arms.append(_limb(rng, shoulder, DOWN - side * min(DOWN - droop, 2.5) + slant, arm_mm, sloppy))
        stride = side * np.clip(stance + rng.normal(0, 0.22 * sloppy), 0.1, 1.45)
        legs.append(_limb(rng, hip, DOWN + stride, leg_mm, sloppy))
    if chance(rng, 0.12):
        foot_mm = rng.uniform(2, 4.5)
        legs = [np.vstack([leg, leg[-1] + [np.sign(leg[-1, 0] - hip[0]) * foot_mm, 0]]) for leg in legs]
    if chance(rng, 0.04):
        arms += placed([freehand_ring(rng, 1.2)], arms[0][-1]) + placed([arc(1.2)], arms[1][-1])
    if chance(rng, 0.06):
        # One unbroken stroke from foot to foot, rounding the hip.
        legs = [np.vstack([legs[0][:1:-1], hip + rng.normal(0, 0.6, 2), legs[1][2:]])]
    if chance(rng, 0.05):
        # The pen is not lifted between one foot and the other.
        legs.append(bowed(rng, legs[0][-1], pick(rng, [hip, legs[-1][-1]]), 0.15))
    for group in (body, arms, legs):
        if chance(rng, 0.12 * sloppy):
            retraced = pick(rng, group)
            group.append(turned(retraced - retraced[0], rng.normal(0, 0.12)) + retraced[0])
    return Limbs(*([wobbly(rng, stroke, 0.18 * sloppy) for stroke in group] for group in (body, arms, legs)))


def _limb(rng: Generator, joint: Points, angle: float, length_mm: float, sloppy: float) -> Points:
    length_mm *= np.clip(1 + rng.normal(0, 0.18 * sloppy), 0.55, 1.6)
    start = joint + heading(angle) * rng.normal(0, 0.5 * sloppy)
    if chance(rng, 0.14 * sloppy):
        elbow = start + heading(angle) * length_mm * 0.6
        end = elbow + heading(angle + pick(rng, [1, -1]) * rng.uniform(0.5, 1.8)) * length_mm * 0.55
        return np.vstack([bowed(rng, start, elbow, 0.02), bowed(rng, elbow, end, 0.02)])
    return bowed(rng, start, start + heading(angle) * length_mm, 0.06 * sloppy)


def face(rng: Generator, radius_mm: float) -> Strokes:
    eye = pick(rng, [np.array([[0, -0.07], [0, 0.07]]), spiral(rng, 0.06, 2), arc(0.12)], [3, 3, 1])
    spread, mouth_size = rng.uniform(0.25, 0.42), rng.uniform(0.35, 0.6)
    strokes = [eye + np.array([side * spread, -0.25]) + rng.normal(0, 0.03, 2) for side in (1, -1)]
    smile, frown = arc(mouth_size, 0.5, 2.64), arc(0.4, 3.7, 5.7) + np.array([0, 0.7])
    level, gape = np.array([[-0.35, 0.4], [0.35, 0.4]]), arc(0.18) + np.array([0, 0.4])
    strokes.append(pick(rng, [smile, frown, level, gape], [6, 1, 2, 1]))
    if chance(rng, 0.2):
        strokes.append(np.array([[0, -0.1], [-0.1, 0.15], [0.06, 0.15]]))
    if chance(rng, 0.15):
        strokes += [np.array([[side * 0.55, -0.55], [side * 0.15, -0.42]]) for side in (1, -1)]
    return [wobbly(rng, stroke * radius_mm, 0.08, 0.3) for stroke in strokes]


def headgear(rng: Generator, radius_mm: float) -> Strokes:
    helmet = [arc(1.2, np.pi + 0.2, 2 * np.pi - 0.2), np.array([[-1.25, -0.4], [1.25, -0.4]])]
    hat = [np.array([[-0.9, -0.7], [0, -2.0], [0.9, -0.7], [-0.9, -0.7]])]
    horns = [np.array([[side * 0.8, -0.6], [side * 1.3, -1.5], [side * 0.5, -0.9]]) for side in (1, -1)]
    hair = [np.outer([0.95, 1.35], heading(angle)) for angle in np.linspace(3.9, 5.5, rng.integers(3, 8))]
    return [wobbly(rng, stroke * radius_mm, 0.15) for stroke in pick(rng, [helmet, hat, horns, hair])]


def weapon(rng: Generator, hand: Points, size_mm: float) -> Strokes:
    """A sword, shield, bow, spear or axe, held at `hand`."""
    guard = rng.uniform(0.08, 0.38)
    hilt = np.array([[-1, 0], [1, 0]]) * rng.uniform(0.13, 0.28) + [0, -guard]
    sword = [np.array([[0, rng.uniform(-0.02, 0.14)], [0, -1.0]]), hilt]
    blade = np.array([[-0.07, -guard], [-0.07, -0.9], [0, -1.1], [0.07, -0.9], [0.07, -guard]])
    broadsword = [blade, hilt, np.array([[0, 0.15], [0, -guard]])]
    shield = [np.array([[-0.3, -0.3], [0.3, -0.3], [0.27, 0.15], [0, 0.45], [-0.27, 0.15], [-0.3, -0.3]])]
    buckler = [freehand_ring(rng, 0.27)]
    stave = arc(0.55, -1.1, 1.1) - np.array([0.45, 0])
    bow = [stave, stave[[0, -1]]]
    spear = [np.array([[0, 0.6], [0, -1.1]]), np.array([[-0.12, -0.9], [0, -1.1], [0.12, -0.9]])]
    axe = [np.array([[0, 0.2], [0, -0.9], [0.35, -1.0], [0.35, -0.55], [0, -0.7]])]
    shape = pick(rng, [sword, broadsword, shield, buckler, bow, spear, axe], [16, 2, 1.5, 1, 1.5, 1, 1])
    outward = np.array([np.sign(hand[0]) or 1.0, 1.0])
    strokes = [turned(stroke, rng.uniform(0, 0.02)) * outward for stroke in shape]
    held = placed(
        strokes, hand, outward[0] * pick(rng, [rng.normal(0.1, 0.3), rng.uniform(-0.5, 2)], [4, 1]), size_mm
    )
    return [wobbly(rng, stroke, 0.12) for stroke in held]


def doodle(rng: Generator) -> Strokes:
    """Something about the origin that is neither a piece nor a mark."""
    size = rng.uniform(3, 9)
    star = np.array([heading(step * 4 * np.pi / 5) for step in range(6)]) * size
    along = np.linspace(0, rng.uniform(6, 25), 60)
    wave = np.column_stack([along, np.sin(along) * 2]) * size / 6
    loops = np.column_stack([along / 2 + 1.5 * np.cos(along), 2 * np.sin(along)]) * size / 6
    house = np.array([[-1, 0], [0, -1], [1, 0], [1, 1], [-1, 1], [-1, 0], [1, 0]]) * size * 0.7
    tick = np.array([[-0.4, 0], [0, 0.5], [0.8, -0.7]]) * size * 0.7
    ramble = np.cumsum(np.cumsum(rng.normal(0, 0.6, (14, 2)), axis=0), axis=0) * size / 9
    shape = pick(rng, [star, wave, loops, house, tick, ramble, spiral(rng, size, rng.uniform(2, 4))])
    return [wobbly(rng, turned(shape, rng.uniform(0, 2 * np.pi)), 0.2, 0.5)]


def scenery(rng: Generator, size_mm: float) -> Strokes:
    """A sun, flag, castle, bird, cloud, fence or explosion about the origin, about `size_mm` across."""
    rays = np.linspace(0, 2 * np.pi, rng.integers(6, 13), endpoint=False)
    gap = rng.uniform(0.5, 0.75)
    sun = [
        freehand_ring(rng, rng.uniform(0.4, 0.55)),
        *(np.outer([gap, 1.05], heading(angle)) for angle in rays),
    ]
    flag = [np.array([[0, 1], [0, -1], [0.9, -0.6], [0, -0.2]])]
    steps = np.arange(2 * pick(rng, [3, 5, 7]))
    battlements = np.column_stack([(steps + 1) // 2 / len(steps) * 4 - 1, steps // 2 % 2 * 0.4 - 0.7])
    walls = np.array([[-1, 0.7], *battlements, [1, 0.7], [-1, 0.7]])
    castle = [walls[:-1] if chance(rng, 0.5) else walls]
    bird = [arc(0.4, np.pi, 2 * np.pi) + np.array([side, 0]) for side in (-0.4, 0.4)]
    around = np.linspace(0, 2 * np.pi, 70)
    puffs = 0.75 + 0.25 * np.abs(np.sin(around * rng.integers(3, 6)))
    cloud = [np.column_stack([np.cos(around), 0.55 * np.sin(around)]) * puffs[:, None]]
    fence = [np.array([[x, -0.3], [x, 0.3]]) for x in np.linspace(-0.8, 0.8, 5)] + [
        np.eye(2)[[0, 0]] * [[-1], [1]]
    ]
    spikes = np.linspace(0, 2 * np.pi, 2 * rng.integers(5, 10) + 1)
    explosion = [np.array([heading(angle) * (0.45 if i % 2 else 1) for i, angle in enumerate(spikes)])]
    zigzag = [scribble(rng, (3, 0.8), int(rng.integers(4, 14)), False) / 3]
    shape = pick(rng, [sun, flag, castle, bird, cloud, fence, explosion, zigzag], [3, 1, 1, 1, 1, 1, 1, 1])
    return [wobbly(rng, stroke * size_mm / 2, 0.2, 0.5) for stroke in shape]


def costume(rng: Generator, radius_mm: float) -> Strokes:
    """Something worn that is no target: a crown, hat, plume, ears, hair, headband or cape."""
    crown = [
        np.array(
            [[-0.7, -0.7], [-0.8, -1.6], [-0.35, -1.2], [0, -1.7], [0.35, -1.2], [0.8, -1.6], [0.7, -0.7]]
        )
    ]
    top_hat = [
        np.array([[-1.2, -0.9], [1.2, -0.9]]),
        np.array([[-0.6, -0.9], [-0.6, -1.9], [0.6, -1.9], [0.6, -0.9]]),
    ]
    plume = [arc(0.6, np.pi, rng.uniform(4.5, 6)) + np.array([0.6, -1.0 - lift]) for lift in (0, 0.2)]
    ears = [arc(0.3) + np.array([side, -0.85]) for side in (-0.9, 0.9)]
    curls = [arc(0.18) + heading(angle) * 1.15 for angle in np.linspace(3.5, 5.9, 7)]
    headband = [np.array([[-0.9, y], [0.9, y], [1.7, y + rng.normal(0, 0.4)]]) for y in (-0.55, -0.35)]
    cape = [np.array([[0, 1.1], [-1.6, 2.4], [-0.9, 3.1], [0, 1.3]]) * [pick(rng, [1, -1]), 1]]
    shape = pick(rng, [crown, top_hat, plume, ears, curls, headband, cape, headgear(rng, 1.0)])
    return [wobbly(rng, stroke * radius_mm, 0.15) for stroke in shape]
