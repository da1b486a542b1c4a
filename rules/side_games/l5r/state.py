"""The L5R Robot: its side of the table."""

from dataclasses import dataclass, field

from rules.side_games.fields import Json
from rules.side_games.flow import GameOver, Outcome, Table
from rules.side_games.l5r.cards import DYNASTY, FATE, LOSING_HONOR, PROVINCES, Printed, catalogue, deck


@dataclass
class Change:
    """What card effects have added to a number."""

    for_good: int = 0
    this_turn: int = 0

    def add(self, amount: int, for_good: bool) -> None:
        if for_good:
            self.for_good += amount
        else:
            self.this_turn += amount

    def on(self, printed: int) -> int:
        return printed + self.for_good + self.this_turn


@dataclass(eq=False)
class Card:
    """A card in hand or in play. The number tells copies apart."""

    number: int
    key: str
    printed: Printed
    bowed: bool = False
    sworn: bool = False
    dishonored: bool = False
    frenzied: bool = False
    shown: bool = False
    force_change: Change = field(default_factory=Change)
    chi_change: Change = field(default_factory=Change)
    attached: list["Card"] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.printed.name} #{self.number}"

    @property
    def crab(self) -> bool:
        return self.printed.crab or self.sworn

    @property
    def unit(self) -> list["Card"]:
        return [self, *self.attached]

    @property
    def followers(self) -> list["Card"]:
        return [card for card in self.attached if card.printed.kind == "follower"]

    @property
    def force(self) -> int:
        """With the attachments that are not bowed."""
        own = max(0, self.force_change.on(self.printed.force))
        return own + sum(card.force for card in self.attached if not card.bowed)

    @property
    def chi(self) -> int:
        own = max(0, self.chi_change.on(self.printed.chi))
        return own + sum(card.chi for card in self.attached if not card.bowed)


@dataclass
class Province:
    number: int
    card: str | None = None
    face_up: bool = False
    destroyed: bool = False
    strength_change: Change = field(default_factory=Change)


@dataclass
class HumanProvince:
    number: int
    destroyed: bool = False
    # As last reported: a personality and its Force, a holding and its gold, or nothing.
    shows: str = "nothing"
    value: int = 0


@dataclass
class Battle:
    province: HumanProvince
    army: list[Card]
    strength: int
    force: int = 0
    cards: int = 0
    # "human", or the key of one of the Robot's terrain cards.
    terrain: str | None = None
    forbids_actions: bool = False

    @property
    def fighters(self) -> list[Card]:
        return [unit for unit in self.army if not unit.bowed]


@dataclass(kw_only=True)
class State(Table):
    """`hand` and `in_play` are oldest first. A deck's top card is its first."""

    cards: dict[str, Printed]
    stronghold: Card
    dynasty_deck: list[str]
    fate_deck: list[str]
    provinces: list[Province]
    human_provinces: list[HumanProvince]
    hand: list[Card] = field(default_factory=list)
    in_play: list[Card] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    last_number: int = 0
    honor_change: Change = field(default_factory=Change)
    whose_turn: str | None = None
    threat: int = 0
    human_strength: int = 0
    human_mines: int = 0
    extra_draws: int = 0
    battle: Battle | None = None

    @property
    def honor(self) -> int:
        return self.honor_change.on(self.stronghold.printed.honor)

    @property
    def units(self) -> list[Card]:
        return [card for card in self.in_play if card.printed.kind == "personality"]

    @property
    def all_in_play(self) -> list[Card]:
        return [self.stronghold, *(part for card in self.in_play for part in card.unit)]

    @property
    def standing(self) -> list[Province]:
        return [province for province in self.provinces if not province.destroyed]

    @property
    def human_standing(self) -> list[HumanProvince]:
        return [province for province in self.human_provinces if not province.destroyed]

    @property
    def exposure(self) -> int:
        """How far the threat exceeds the strength of the weakest province."""
        return self.threat - min(map(self.strength, self.standing))

    def strength(self, province: Province) -> int:
        return max(0, province.strength_change.on(self.stronghold.printed.strength))

    def new_card(self, key: str) -> Card:
        self.last_number += 1
        return Card(self.last_number, key, self.cards[key])

    def held(self, key: str) -> Card | None:
        return next((card for card in self.hand if card.key == key), None)

    def draw(self, count: int) -> None:
        self.hand += map(self.new_card, self.fate_deck[:count])
        del self.fate_deck[:count]

    def refill(self, province: Province) -> None:
        province.card = self.dynasty_deck.pop(0) if self.dynasty_deck else None
        province.face_up = False

    def discard(self, card: Card) -> None:
        """From wherever it is, with its attachments."""
        places = [self.hand, self.in_play, *(unit.attached for unit in self.units)]
        for place in (*places, self.battle.army if self.battle else []):
            if card in place:
                place.remove(card)
        self.discards += [part.key for part in card.unit]

    def gain_honor(self, amount: int, for_good: bool = True) -> None:
        self.honor_change.add(amount, for_good)
        self.tell(f"The Robot's honor changes by {amount:+}, to {self.honor}.")
        if self.honor <= LOSING_HONOR:
            raise GameOver(Outcome("win", "The Robot is disgraced. You win!"))

    def lose_province(self, province: Province) -> None:
        self.discards += [province.card] if province.card else []
        province.card, province.destroyed = None, True
        self.tell(f"The Robot's province {province.number} is destroyed.")
        if not self.standing:
            raise GameOver(Outcome("win", "The Robot has no provinces left. You win!"))

    def take_province(self, province: HumanProvince) -> None:
        province.destroyed = True
        self.tell(f"Your province {province.number} is destroyed.")
        if not self.human_standing:
            raise GameOver(Outcome("loss", "You have no provinces left. The Robot wins."))


def set_up(options: Json) -> State:
    cards = catalogue(options)
    numbers = range(1, PROVINCES + 1)
    return State(
        options=options,
        cards=cards,
        stronghold=Card(0, "stronghold", cards["stronghold"]),
        dynasty_deck=deck(DYNASTY),
        fate_deck=deck(FATE),
        provinces=[Province(number) for number in numbers],
        human_provinces=[HumanProvince(number) for number in numbers],
    )
