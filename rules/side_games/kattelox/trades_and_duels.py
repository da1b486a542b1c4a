"""Kattelox: what players do to each other, in trades and duels."""

from collections import Counter
from dataclasses import dataclass

from rules.side_games.fields import Field, Json, Number, Pick, Several
from rules.side_games.flow import Flow, Offer
from rules.side_games.kattelox.cards import CARDS
from rules.side_games.kattelox.island import TOWN
from rules.side_games.kattelox.state import Player, State, change_hp
from rules.side_games.kattelox.town import dice_fault


@dataclass(frozen=True)
class _Goods:
    """One side of a trade or a stake."""

    zenny: int
    items: list[str]
    dice: list[int]

    def __str__(self) -> str:
        money = [f"{self.zenny:,}z"] if self.zenny else []
        parts = [*money, *(CARDS[key].label for key in self.items), *(f"a d{sides}" for sides in self.dice)]
        return ", ".join(parts) or "nothing"

    def hand_over(self, giver: Player, taker: Player) -> None:
        giver.zenny -= self.zenny
        taker.zenny += self.zenny
        for key in self.items:
            giver.items.remove(key)
        for sides in self.dice:
            giver.dice.remove(sides)
        taker.items += self.items
        taker.dice = sorted(taker.dice + self.dice)


def _both_sides(action: Json) -> list[_Goods]:
    return [
        _Goods(
            action.get(f"{side}_zenny", 0),
            action.get(f"{side}_items", []),
            [int(sides) for sides in action.get(f"{side}_dice", [])],
        )
        for side in ("my", "their")
    ]


def _goods_fields(player: Player, other: Player, with_dice: bool) -> list[Field]:
    fields: list[Field] = []
    for side, owner in (("my", player), ("their", other)):
        fields.append(Number(f"{side}_zenny", f"Zenny from {owner.name}", 0, owner.zenny, 0))
        items = tuple(Pick(key, CARDS[key].label) for key in owner.items)
        fields.append(Several(f"{side}_items", f"Items from {owner.name}", items, 0, len(items)))
        if with_dice:
            dice = tuple(Pick(str(sides), f"d{sides}") for sides in owner.dice)
            fields.append(Several(f"{side}_dice", f"Dice from {owner.name}", dice, 0, len(dice)))
    return fields


def trade_offer(player: Player, other: Player) -> Offer:
    def fault(action: Json) -> str | None:
        mine, theirs = _both_sides(action)
        for owner, given, taken in ((player, mine, theirs), (other, theirs, mine)):
            if found := dice_fault(list((Counter(owner.dice + taken.dice) - Counter(given.dice)).elements())):
                return found
        return None

    fields = _goods_fields(player, other, with_dice=True)
    return Offer(
        "trade", f"Offer {other.name} a trade", {"seat": other.seat}, fields, fault=fault, aside=True
    )


def trade(state: State, player: Player, action: Json) -> Flow[None]:
    other = state.players[action["seat"] - 1]
    mine, theirs = _both_sides(action)
    if (yield from _agrees(state, other, "trade", f"{player.name} offers {mine} for {theirs}.")):
        mine.hand_over(player, other)
        theirs.hand_over(other, player)


def _agrees(state: State, player: Player, step: str, proposal: str) -> Flow[bool]:
    state.tell(proposal)
    answer = yield player.ask(step, proposal, [Offer("accept", "Accept"), Offer("decline", "Decline")])
    state.tell(f"{player.name} {answer['do']}s.")
    return bool(answer["do"] == "accept")


def meet(state: State, player: Player) -> Flow[None]:
    """The duel, if the mover has ended on somebody's tile and either of them wants one."""
    others = [other for other in state.players if other is not player and other.tile == player.tile != TOWN]
    if not others:
        return
    offers = [
        Offer(do, f"{words} {other.name}", {"seat": other.seat})
        for other in others
        for do, words in (("pass", "Offer to pass"), ("fight", "Duel"))
    ]
    action = yield player.ask("meet", "you are not alone here.", offers)
    other = state.players[action["seat"] - 1]
    if action["do"] == "pass":
        replies = [Offer("pass", "Pass too"), Offer("fight", f"Duel {player.name}")]
        action = yield other.ask("met", f"{player.name} lands on your tile, and offers to pass.", replies)
    if action["do"] == "pass":
        state.tell(f"{player.name} and {other.name} pass in peace.")
    else:
        yield from _duel(state, player, other)


def _duel(state: State, player: Player, other: Player) -> Flow[None]:
    state.tell(f"{player.name} and {other.name} duel.")
    offers = [
        Offer("no_stake", "Duel for nothing"),
        Offer("stake", "Propose stakes", fields=_goods_fields(player, other, with_dice=False)),
    ]
    action = yield player.ask("propose_stake", "what shall the duel be for?", offers)
    mine, theirs = _both_sides(action)
    proposal = f"{player.name} would stake {mine} against {theirs}."
    staked = action["do"] == "stake" and (yield from _agrees(state, other, "stake", proposal))
    lead = 0
    while not lead:
        first = sum((yield from player.roll("in the duel", player.dice)))
        second = sum((yield from other.roll("in the duel", other.dice)))
        state.tell(f"{player.name} rolls {first}, and {other.name} {second}.")
        lead = first - second
    winner, loser, prize = (player, other, theirs) if lead > 0 else (other, player, mine)
    state.tell(f"{winner.name} wins{f' {prize}' if staked else ''}, and {loser.name} loses 1 HP.")
    if staked:
        prize.hand_over(loser, winner)
    change_hp(state, loser, -1)
