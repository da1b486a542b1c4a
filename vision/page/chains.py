"""Finds a gently bent line along a strip of evidence, as a chain of straight pieces."""

import numpy as np

from vision.arrays import Image

# Each piece is judged at a few stations.
_PIECES, STATIONS_A_PIECE = 10, 4
STATIONS = _PIECES * STATIONS_A_PIECE
_STEEPEST_PX_A_PIECE = 14


def best_chains(strength: Image, bend_cost: float) -> Image:
    """The chain along each strip that gathers the most strength, less the cost of its bends.

    `strength` is (strips, STATIONS, offsets), from 0 to 1. `bend_cost` is for turning by one offset a piece.
    Returns the (strips, pieces + 1) offsets at which the pieces meet.
    """
    count, _, width = strength.shape
    steepest = min(_STEEPEST_PX_A_PIECE, width // 3)
    rises = np.arange(-steepest, steepest + 1)
    padded = np.pad(strength, ((0, 0), (0, 0), (steepest, steepest)), constant_values=-1)
    # worth[piece, strip, rise, offset] is that of the piece which ends at this offset, after this rise.
    worth = np.zeros((_PIECES, count, len(rises), width), np.float32)
    ends = np.arange(width) + steepest
    for station in range(STATIONS_A_PIECE):
        back = np.rint(rises * (1 - (station + 0.5) / STATIONS_A_PIECE)).astype(int)
        worth += padded[:, station::STATIONS_A_PIECE, ends - back[:, None]].swapaxes(0, 1)
    worth /= STATIONS_A_PIECE
    starts = np.clip(np.arange(width) - rises[:, None], 0, width - 1)
    ramp = (bend_cost * rises[:, None]).astype(np.float32)
    for piece in range(1, _PIECES):
        # A cost that grows evenly with the turn lets two running maxima stand for all pairs of rises.
        rising = np.maximum.accumulate(worth[piece - 1] + ramp, axis=1) - ramp
        falling = np.maximum.accumulate((worth[piece - 1] - ramp)[:, ::-1], axis=1)[:, ::-1] + ramp
        worth[piece] += np.maximum(rising, falling)[:, np.arange(len(rises))[:, None], starts]
    rise, offset = np.unravel_index(worth[-1].reshape(count, -1).argmax(axis=1), worth.shape[2:])
    chain = [offset]
    for piece in range(_PIECES - 2, -1, -1):
        chain.append(starts[rise, chain[-1]])
        turns = np.abs(rises - rises[rise][:, None])
        rise = (worth[piece, np.arange(count), :, chain[-1]] - bend_cost * turns).argmax(axis=1)
    return np.array([*chain, chain[-1] - rises[rise]])[::-1].T


def at_stations(chain: Image) -> Image:
    """The nearest whole offset of one chain at each station."""
    return np.rint(
        np.interp((np.arange(STATIONS) + 0.5) / STATIONS_A_PIECE, range(_PIECES + 1), chain)
    ).astype(int)
