"""Kattelox: its state and what the players see."""

from dataclasses import asdict, dataclass, field

from rules.side_games.errors import SideError
from rules.side_games.fields import Json
from rules.side_games.flow import Ask, Flow, Offer, Table, roll
from rules.side_games.kattelox import island
from rules.side_games.kattelox.cards import CARDS, MAX_HP, REVIVAL_FEE, REVIVED_HP, START_DIE, START_HP
from rules.text import quoted

MAX_SEATS = 6


@dataclass(kw_only=True)
class Player:
    seat: int
    name: str
    computer: bool
    zenny: int
    tile: str = island.TOWN
    hp: int = START_HP
    dice: list[int] = field(default_factory=lambda: [START_DIE])
    items: list[str] = field(default_factory=list)
    # What this player has turned up since last moving. `State.revealed` is gone once a computer has dug.
    found: list[str] = field(default_factory=list)
    # The items turned up with them, but left in the ruin after a defeat.
    lost: list[str] = field(default_factory=list)

    @property
    def worth(self) -> int:
        return self.zenny + sum(CARDS[item].value for item in self.items)

    def ask(self, step: str, prompt: str, offers: list[Offer]) -> Ask:
        return Ask(step, f"{self.name}: {prompt}", offers, self.seat, self.computer)

    def roll(self, why: str, dice: list[int]) -> Flow[list[int]]:
        return roll(f"{self.name}: roll {dice_words(dice)} {why}.", dice, self.seat, self.computer)


@dataclass(kw_only=True)
class State(Table):
    """`turn` counts rounds. A pile's top card is its first."""

    players: list[Player]
    mover: int = 1
    piles: dict[str, list[str]] = field(default_factory=lambda: {section: [] for section in island.SECTIONS})
    discards: list[str] = field(default_factory=list)
    stock: list[str] = field(default_factory=list)
    drawn: list[str] = field(default_factory=list)
    # The last cards turned up, for the players to look at.
    revealed: list[str] = field(default_factory=list)
    face_down: bool = False
    bonus: int = 0
    movement_roll: int | None = None
    juno_section: str | None = None


def set_up(options: Json) -> State:
    names = [options[f"seat_{seat}"] for seat in range(1, MAX_SEATS + 1)]
    for seat, name in enumerate(names, 1):
        if name and seat > options["seats"]:
            raise SideError(
                f"{quoted(name)} is in seat {seat}, but there are only {options['seats']} seats. Add seats."
            )
    players = [
        Player(seat=seat, name=name or f"Computer {seat}", computer=not name, zenny=options["start_zenny"])
        for seat, name in enumerate(names[: options["seats"]], 1)
    ]
    if len({player.name for player in players}) < len(players):
        raise SideError("Two seats have the same name. Change one.")
    return State(options=options, players=players)


def dice_words(dice: list[int]) -> str:
    return " ".join(f"d{sides}" for sides in dice)


def change_hp(state: State, player: Player, change: int) -> bool:
    """True if the player is knocked out by it."""
    player.hp = min(MAX_HP, player.hp + change)
    if player.hp > 0:
        return False
    fee = min(REVIVAL_FEE, player.zenny)
    state.discards += player.items
    player.items, player.tile, player.hp = [], island.TOWN, REVIVED_HP
    player.zenny -= fee
    state.tell(f"{player.name} is knocked out, and wakes in town with no items, {fee}z poorer.")
    return True


def board(state: State) -> Json:
    return {
        "round": state.turn,
        "mover": state.mover,
        "map": island.drawing(),
        "max_hp": MAX_HP,
        "players": [
            {
                **asdict(player),
                "items": _faces(player.items),
                "found": _faces(player.found),
                "lost": _faces(player.lost),
                "worth": player.worth,
            }
            for player in state.players
        ],
        "piles": {section: len(pile) for section, pile in state.piles.items()},
        "discards": _faces(state.discards),
        "stock": _faces(state.stock),
        "face_down": len(state.drawn) if state.face_down else 0,
        "revealed": _faces(state.revealed),
        "bonus": state.bonus,
        "movement_roll": state.movement_roll,
        "juno_section": state.juno_section,
    }


def _faces(cards: list[str]) -> list[Json]:
    return [
        {"id": key, "kind": CARDS[key].kind, "name": CARDS[key].name, "label": CARDS[key].label}
        for key in cards
    ]
