"""Kattelox: the deal and the turn."""

from rules.side_games.flow import Flow, Offer, Shuffle
from rules.side_games.kattelox import island, ruins, town, trades_and_duels
from rules.side_games.kattelox.cards import DECK
from rules.side_games.kattelox.state import Player, State


def play(state: State) -> Flow[None]:
    if len(state.players) == 2:
        state.tell("Kattelox plays poorly with two. It is better with three seats or more.")
    deck = yield Shuffle(DECK)
    size = len(deck) // len(island.SECTIONS)
    state.piles = {section: deck[n * size : (n + 1) * size] for n, section in enumerate(island.SECTIONS)}
    while True:
        state.turn += 1
        state.tell(f"Round {state.turn}.")
        for player in state.players:
            yield from take_turn(state, player)


def take_turn(state: State, player: Player) -> Flow[None]:
    state.mover = player.seat
    yield from _do_business(state, player)
    player.found, player.lost = [], []
    yield from _move(state, player)
    yield from trades_and_duels.meet(state, player)
    # Whoever lost that duel by a knock-out is in town by now.
    if section := island.section_of(player.tile):
        yield from ruins.explore(state, player, section)


def _do_business(state: State, player: Player) -> Flow[None]:
    in_town = player.tile == island.TOWN
    # A computer offers no trades.
    partners = [] if player.computer else [other for other in state.players if other is not player]
    while in_town or partners:
        offers = [
            Offer("roll", "Roll to move"),
            *(town.offers(state, player) if in_town else ()),
            *(trades_and_duels.trade_offer(player, other) for other in partners),
        ]
        action = yield player.ask("business", "shop, or set out?" if in_town else "it is your turn.", offers)
        if action["do"] == "roll":
            return
        if action["do"] == "trade":
            yield from trades_and_duels.trade(state, player, action)
        else:
            town.transact(state, player, action)


def _move(state: State, player: Player) -> Flow[None]:
    while True:
        [steps] = yield from player.roll("to move", [int(state.options["movement_die"][1:])])
        state.movement_roll = steps
        ends = island.destinations(player.tile, steps, state.options["exact_town"])
        offers = [Offer("move", f"Go to {_tile_words(tile)}", {"to": tile}) for tile in ends]
        where_to = player.ask("move", f"you rolled {steps} on {player.tile}. Where to?", offers)
        where_to.not_offered = f"cannot be reached with a {steps}"
        player.tile = (yield where_to)["to"]
        state.movement_roll = None
        state.tell(f"{player.name} rolls {steps} and goes to {_tile_words(player.tile)}.")
        if player.tile not in island.ROLL_AGAIN:
            return
        offers = [Offer("roll", "Roll again"), Offer("stay", "Stay here")]
        if (yield player.ask("roll_again", "this tile lets you roll again.", offers))["do"] == "stay":
            return


def _tile_words(tile: str) -> str:
    if tile == island.TOWN:
        return f"{tile} (town)"
    if tile in island.ROLL_AGAIN:
        return f"{tile} (roll again)"
    cards = island.cards_drawn_on(tile)
    return f"{tile} (x{cards})" if cards > 1 else tile
