"""Kattelox: the cards, the prices and the other numbers."""

from dataclasses import dataclass

START_HP, MAX_HP, REVIVED_HP = 5, 10, 3
START_DIE = 4
DIE_SIZES = (2, 4, 6, 10, 12, 20)
MAX_DICE, MAX_DICE_TOTAL = 3, 50
DIE_PRICE_A_SIDE, DIE_RESALE_A_SIDE = 1_000, 100
HP_PRICE = 200
STOCK_MARK_UP = 2
STOCK_SIZE = 6
REVIVAL_FEE = 600
BOUNTY_PER_HP = 100
LOW_PILE, TOP_UP = 4, 6
JUNO = "juno"


@dataclass(frozen=True)
class Card:
    name: str
    # battle, item or event
    kind: str
    copies: int = 1
    enemy_hp: int = 0
    value: int = 0
    hp: int = 0
    bonus: int = 0
    zenny: int = 0
    lift: bool = False

    @property
    def usable(self) -> bool:
        return bool(self.hp or self.bonus)

    @property
    def label(self) -> str:
        effects = (
            (self.enemy_hp, f"{self.enemy_hp} HP"),
            (self.hp, f"{self.hp:+} HP"),
            (self.bonus, f"{self.bonus:+} in battle"),
            (self.zenny, f"{self.zenny:+,}z"),
            (self.lift, "a ride to town"),
            (self.value, f"{self.value:,}z"),
        )
        return f"{self.name} ({', '.join(words for has, words in effects if has)})"


_REAVERBOT_COPIES = {1: 5, 2: 6, 3: 6, 4: 4, 5: 4, 6: 4, 8: 3, 10: 2, 12: 2, 14: 1, 16: 1, 18: 1}
_REFRACTOR_COPIES = {5_000: 6, 10_000: 5, 20_000: 3}

CARDS = {
    **{f"reaverbot-{hp}": Card("Reaverbot", "battle", n, enemy_hp=hp) for hp, n in _REAVERBOT_COPIES.items()},
    **{f"rival-{hp}": Card("Rival", "battle", enemy_hp=hp) for hp in (7, 9, 11, 13)},
    **{f"boss-{hp}": Card("Boss", "battle", enemy_hp=hp) for hp in (15, 20, 26, 32)},
    JUNO: Card("Juno", "battle", enemy_hp=35),
    **{f"refractor-{z}": Card("Refractor", "item", n, value=z) for z, n in _REFRACTOR_COPIES.items()},
    "ration": Card("Ration", "item", 2, value=200, hp=2),
    "canteen": Card("Canteen", "item", 2, value=500, hp=5),
    "mine": Card("Mine", "item", 3, value=500, bonus=3),
    "grenade": Card("Grenade", "item", 2, value=1_000, bonus=6),
    "laser": Card("Laser", "item", value=2_000, bonus=10),
    "trap": Card("Trap", "event", 2, hp=-1),
    "repair": Card("Repair", "event", 2, hp=2),
    "cache": Card("Cache", "event", zenny=2_000),
    "pickpocket": Card("Pickpocket", "event", zenny=-1_000),
    "lift": Card("Lift", "event", 2, lift=True),
}
DECK = tuple(key for key, card in CARDS.items() for _ in range(card.copies))
