"""Each side game's board, drawn in plain characters from its view."""

from collections.abc import Callable, Iterator
from typing import Any

Json = dict[str, Any]

# A tile's name takes three columns, and the link to the next tile two.
_TILE_COLUMNS, _TILE_PITCH = 3, 5


def _gauge(value: int, most: int) -> str:
    return f"[{'#' * value}{'.' * (most - value)}] {value}"


def _dice(faces: list[str]) -> str:
    return " ".join(f"[{face}]" for face in faces)


def _ninja(board: Json) -> Iterator[str]:
    dots = ["Start", *(str(dot["robots"]) for dot in board["path"][1:-1]), "Castle"]
    dots[board["position"]] = "NINJA"
    yield "--".join(f"({dot})" for dot in dots) + f"   {board['path'][board['position']]['place']}"
    experience = "".join(board["xp"]).ljust(board["xp_per_sp"], ".")
    hp = _gauge(board["hp"], board["max_hp"])
    yield f"HP {hp}   SP {board['sp']}   XP [{experience}]   Energy {board['energy']}"
    robots = " ".join(f"[{robot['name']} {robot['destroyed_on']}+]" for robot in board["battle"])
    yield f"Robots: {robots or 'none'}"


def _kitty(board: Json) -> Iterator[str]:
    monster, kitty = board["monster"], board["kitty"]
    tokyo = _gauge(board["tokyo"], board["city_level"])
    yield f"Dial {board['dial']} of {board['last_dial']}   Tokyo {tokyo}"
    figures = (
        (monster, monster["name"], f"cubes {monster['cubes']}"),
        (kitty, "Cyber Kitty", f"charge {kitty['charge']}"),
    )
    for place, scenery in (("city", "_|#|_ City"), ("bay", "~~~~~ Bay"), ("off", "      Away")):
        here = [
            f"{name}: health {_gauge(figure['health'], board['max_health'])}, {store}"
            for figure, name, store in figures
            if figure["place"] == place
        ]
        for row, words in enumerate(here or [""]):
            yield f"{'' if row else scenery:<13}{words}"
    if monster["dice"]:
        yield f"Your dice: {_dice(monster['dice'])}"


def _kattelox_map(board: Json) -> Iterator[str]:
    island = board["map"]
    canvas = [[" "] * (island["width"] * _TILE_PITCH) for _ in range(2 * island["height"] - 1)]
    spots = {tile["id"]: (tile["x"] * _TILE_PITCH, 2 * tile["y"]) for tile in island["tiles"]}
    for link in island["links"]:
        (left, top), (right, bottom) = sorted(spots[tile] for tile in link)
        for row in range(top, bottom + 1):
            for column in range(left + 1, right + 2):
                canvas[row][column] = "-" if top == bottom else "|"
    for tile in island["tiles"]:
        seats = "".join(str(player["seat"]) for player in board["players"] if player["tile"] == tile["id"])
        name = tile["id"] if not seats else f"@{seats}" if len(seats) < _TILE_COLUMNS else "@@@"
        column, row = spots[tile["id"]]
        canvas[row][column : column + len(name)] = name
    yield from map("".join, canvas)
    yield "@ marks a seat. G0 is town, corners roll again, tiles 14 and 16 draw x2 and x3."


def _kattelox(board: Json) -> Iterator[str]:
    yield from _kattelox_map(board)
    piles = ", ".join(f"{section} {count}" for section, count in board["piles"].items())
    juno = f"is in ruin {board['juno_section']}" if board["juno_section"] else "has not been seen"
    yield f"Round {board['round']}. Cards: {piles}. Juno {juno}."
    if board["stock"]:
        yield f"Town stock: {', '.join(card['id'] for card in board['stock'])}"
    for player in board["players"]:
        dice = " ".join(f"d{sides}" for sides in player["dice"])
        parts = [
            f"{player['hp']} HP",
            f"{player['zenny']:,}z",
            dice,
            *(card["id"] for card in player["items"]),
        ]
        yield f"@{player['seat']} {player['name']} on {player['tile']}: {', '.join(parts)}"


def _l5r_card(card: Json) -> str:
    hidden = ("cost", "honor", "strength") if "number" in card else ()
    notes = [
        f"{name} {value}{'?' if name in card['unverified'] else ''}"
        for name, value in card["numbers"].items()
        if name not in hidden
    ]
    notes += [state for state in ("crab", "dishonored", "bowed") if card.get(state)]
    number = f" #{card['number']}" if "number" in card else ""
    return f"{card['name']}{number} ({', '.join(notes)})"


def _l5r(board: Json) -> Iterator[str]:
    yield (
        f"The Robot: honor {board['honor']}, hand {board['hand']}, "
        f"Dynasty deck {board['dynasty_deck']}, Fate deck {board['fate_deck']}"
    )
    for province in board["provinces"]:
        shows = (
            _l5r_card(province["card"])
            if province["card"]
            else "face down"
            if province["face_down"]
            else "empty"
        )
        standing = f"strength {province['strength']} | {shows}"
        yield f"  [{province['number']}] {'destroyed' if province['destroyed'] else standing}"
    for card in (board["stronghold"], *board["holdings"], *board["units"]):
        yield f"  {_l5r_card(card)}"
        yield from (f"    with {_l5r_card(part)}" for part in card["attached"])
    yield from (f"  In hand: {_l5r_card(card)}" for card in board["shown"])
    yours = [
        "X" if province["destroyed"] else str(province["number"]) for province in board["human"]["provinces"]
    ]
    yield f"Your provinces: {_dice(yours)}"
    if battle := board["battle"]:
        yield (
            f"Battle at your province {battle['province']}: Force {battle['attacking_force']} against "
            f"{battle['defending_force']}, strength {battle['strength']}. "
            f"{battle['terrain'] or 'No terrain'}."
        )


BOARDS: dict[str, Callable[[Json], Iterator[str]]] = {
    "ninja-vs-robot": _ninja,
    "kitty-defense": _kitty,
    "kattelox": _kattelox,
    "l5r-robot": _l5r,
}
