"""Kattelox: the map, and where a roll can end."""

from collections import deque
from functools import cache
from itertools import pairwise

from rules.side_games.fields import Json

TOWN = "G0"
ROLL_AGAIN = ("G7", "G18", "G32", "G43")
WIDTH, HEIGHT = 15, 12

# Each section's top left corner, and its tiles' numbers row by row.
_CORNERS = {"A": (3, 2), "B": (7, 2), "C": (3, 6), "D": (7, 6)}
_BLOCK = ((1, 2, 3, 4), (12, 13, 14, 5), (11, 16, 15, 6), (10, 9, 8, 7))
_CORRIDORS = ((*range(1, 13), 1), (12, 13, 14), (6, 15, 16))
_MULTIPLIERS = {14: 2, 16: 3}
_PASSAGES = (("A5", "B12"), ("C6", "D11"), ("A8", "C3"), ("B9", "D2"))
_ENTRANCES = (("G39", "A11"), ("G11", "B6"), ("G25", "D10"))


def _ring() -> dict[str, tuple[int, int]]:
    right, bottom = WIDTH - 1, HEIGHT - 1
    rim = [
        *((x, 0) for x in range(right)),
        *((right, y) for y in range(bottom)),
        *((x, bottom) for x in range(right, 0, -1)),
        *((0, y) for y in range(bottom, 0, -1)),
    ]
    return {f"G{number}": spot for number, spot in enumerate(rim[WIDTH // 2 :] + rim[: WIDTH // 2])}


SECTIONS = tuple(_CORNERS)
_RING = _ring()
SPOTS = _RING | {
    f"{section}{number}": (left + x, top + y)
    for section, (left, top) in _CORNERS.items()
    for y, row in enumerate(_BLOCK)
    for x, number in enumerate(row)
}
LINKS = (
    *pairwise([*_RING, TOWN]),
    *((f"{s}{a}", f"{s}{b}") for s in SECTIONS for corridor in _CORRIDORS for a, b in pairwise(corridor)),
    *_PASSAGES,
    *_ENTRANCES,
)
_NEIGHBOURS = {tile: [b if a == tile else a for a, b in LINKS if tile in (a, b)] for tile in SPOTS}


def section_of(tile: str) -> str | None:
    return tile[0] if tile[0] in SECTIONS else None


def cards_drawn_on(tile: str) -> int:
    return _MULTIPLIERS.get(int(tile[1:]), 1) if section_of(tile) else 0


@cache
def destinations(start: str, steps: int, exact_town: bool) -> tuple[str, ...]:
    walkers = {(start, start)}
    ends = set()
    for _ in range(steps):
        walkers = {
            (tile, onward)
            for came_from, tile in walkers
            for onward in _NEIGHBOURS[tile]
            if onward != came_from or len(_NEIGHBOURS[tile]) == 1
        }
        ends |= {TOWN for _, tile in walkers if tile == TOWN and not exact_town}
    ends |= {tile for _, tile in walkers}
    return tuple(sorted(ends, key=lambda tile: (tile[0], int(tile[1:]))))


@cache
def steps_to(goals: tuple[str, ...]) -> dict[str, int]:
    """From every tile to the nearest goal. A goal is a tile, or a section's letter."""
    steps = {tile: 0 for tile in SPOTS if tile in goals or section_of(tile) in goals}
    queue = deque(steps)
    while queue:
        tile = queue.popleft()
        for onward in _NEIGHBOURS[tile]:
            if onward not in steps:
                steps[onward] = steps[tile] + 1
                queue.append(onward)
    return steps


def drawing() -> Json:
    tiles = [
        {
            "id": tile,
            "x": x,
            "y": y,
            "kind": _kind(tile),
            "section": section_of(tile),
            "draws": cards_drawn_on(tile),
        }
        for tile, (x, y) in SPOTS.items()
    ]
    return {"width": WIDTH, "height": HEIGHT, "tiles": tiles, "links": [list(link) for link in LINKS]}


def _kind(tile: str) -> str:
    if section_of(tile):
        return "ruin"
    return "town" if tile == TOWN else "roll_again" if tile in ROLL_AGAIN else "overworld"
