from collections import Counter
from random import Random

import pytest

from rules.side_games import Match, SideError
from rules.side_games.kattelox import GAME, island, ruins, trades_and_duels
from rules.side_games.kattelox.cards import CARDS, DECK
from rules.side_games.kattelox.turns import take_turn
from tests.rules.side_games.script import Script, do, new_state, set_values

FILLER = ["reaverbot-1"] * 4


def table(**first_player):
    state = new_state(GAME, {"seats": 3, "seat_1": "One", "seat_2": "Two", "seat_3": "Three"})
    set_values(state.players[0], **first_player)
    return state, state.players[0]


def exploring(state, *top_cards):
    player = state.players[0]
    state.piles[player.tile[0]] = [*top_cards, *FILLER]
    return Script(ruins.explore(state, player, player.tile[0]))


def test_the_map_and_deck_have_their_counts():
    assert (len(set(island.SPOTS.values())), len(set(map(frozenset, island.LINKS)))) == (114, 121)
    assert [island.SPOTS[tile] for tile in island.ROLL_AGAIN] == [(14, 0), (14, 11), (0, 11), (0, 0)]
    assert Counter(CARDS[key].kind for key in DECK) == {"battle": 48, "item": 24, "event": 8}


@pytest.mark.parametrize(
    ("start", "steps", "exact", "ends"),
    [
        ("G0", 3, False, "G3 G47"),
        ("G2", 5, False, "G0 G7 G47"),
        ("G2", 5, True, "G7 G47"),
        ("A12", 3, False, "A3 A9 A13 G38 G40"),
    ],
)
def test_example_1_destinations(start, steps, exact, ends):
    assert island.destinations(start, steps, exact) == tuple(ends.split())


def test_example_1_a_corner_offers_another_roll():
    state, player = table(tile="G2")
    Script(take_turn(state, player)).then(do("roll"), "5", do("move", to="G7"), do("roll"), "2").then(
        do("move", to="G5")
    ).ends()


def test_example_2_a_tie_is_rolled_again():
    state, player = table(tile="A14", dice=[4, 6])
    exploring(state, "reaverbot-6", "refractor-5000").then("2 4", "3 5").ends()
    assert (player.hp, player.zenny, player.items) == (5, 600, ["refractor-5000"])
    assert state.discards == ["reaverbot-6"]


def test_example_3_a_lost_battle():
    state, player = table(tile="B16")
    exploring(state, "reaverbot-3", "trap", "reaverbot-4").then("4", ["reaverbot-4"]).ends()
    assert (player.hp, player.zenny, state.discards) == (2, 0, ["trap"])
    assert state.piles["B"] == [*FILLER, "reaverbot-4", "reaverbot-3"]


def test_example_4_a_knock_out():
    state, player = table(tile="D14", hp=1, zenny=450, items=["refractor-5000"])
    exploring(state, "reaverbot-5", "ration").then("3", ["ration"]).ends()
    assert (player.tile, player.hp, player.zenny, player.dice, player.items) == ("G0", 3, 0, [4], [])
    assert (state.discards, state.piles["D"]) == (["refractor-5000"], [*FILLER, "ration", "reaverbot-5"])


def test_example_5_shopping():
    state, player = table(hp=3, zenny=1_000, items=["refractor-20000"])
    script = Script(take_turn(state, player)).then(do("sell", item="refractor-20000"))
    script.refuses(do("sell_die", sides=4), "without a die")
    script.then(do("buy_die", sides=20), do("sell_die", sides=4), do("heal", hp=7))
    assert (player.hp, player.zenny, player.dice) == (10, 0, [20])
    script.refuses(do("buy", item="refractor-20000"), "costs 40,000z")


def test_example_6_a_duel_then_juno():
    state, first = table(tile="C4", dice=[10, 20, 20], zenny=1_000, items=["grenade"])
    _, second, third = state.players
    set_values(second, tile="C5", dice=[6], zenny=2_000)
    set_values(third, zenny=800, items=["laser"])
    state.piles["C"] = ["juno", *FILLER]
    script = Script(take_turn(state, first)).then(do("roll"), "1", do("move", to="C5"), do("fight", seat=2))
    script.then(do("stake", my_zenny=500, their_zenny=500), do("accept"), "1 1 2", "4", "5 5 5", "6")
    assert "juno" not in str(GAME.board(state)).replace("juno_section", "")
    script.then(do("use", item="grenade"), "5 12 12", "6 12 12")
    assert (script.now.places, first.zenny, third.worth) == ((1, 3, 2), 5_000, 2_800)
    assert (second.zenny, second.hp) == (1_500, 4)


def test_a_trap_that_knocks_out_ends_the_turn():
    state, player = table(tile="A16", hp=1)
    exploring(state, "trap", "cache", "reaverbot-2").then([]).ends()
    assert (player.tile, player.zenny, state.discards) == ("G0", 0, ["trap", "cache"])
    assert state.piles["A"] == [*FILLER, "reaverbot-2"]


def test_a_lift_is_offered_after_the_battle():
    state, player = table(tile="A14")
    exploring(state, "lift", "reaverbot-1").then("4", do("lift")).ends()
    assert (player.tile, player.zenny) == ("G0", 100)


def test_a_low_pile_is_topped_up_with_six_discards():
    state, player = table(tile="A1")
    state.piles["A"], state.discards = ["ration"], ["mine"] * 8
    Script(ruins.explore(state, player, "A")).then([]).ends()
    assert (player.items, len(state.piles["A"]), len(state.discards)) == (["ration"], 6, 2)


def test_a_seventh_sale_pushes_out_the_oldest_stock():
    state, player = table(items=["laser"])
    state.stock = ["ration", *["mine"] * 5]
    Script(take_turn(state, player)).then(do("sell", item="laser"))
    assert (state.stock[-1], len(state.stock), state.discards) == ("laser", 6, ["ration"])


def test_a_refit_is_no_way_round_buying_first():
    state, player = table(zenny=9_600)
    Script(take_turn(state, player)).refuses(do("refit", dice=[10]), "costs 10,000z")


def test_a_trade_needs_consent_and_legal_dice():
    state, player = table(tile="G5", zenny=900, items=["mine"])
    other = state.players[1]
    other.dice = [4, 20]
    offer = do("trade", seat=2, my_zenny=700, my_items=["mine"], their_dice=[20])
    script = Script(take_turn(state, player)).refuses(do("trade", seat=2, my_dice=[4]), "without a die")
    script.refuses(do("heal", hp=1), "cannot").then(offer, do("decline"))
    assert (player.zenny, player.dice) == (900, [4])
    script.then(offer, do("accept"))
    assert (player.zenny, player.dice, other.zenny, other.dice, other.items) == (
        200,
        [4, 20],
        700,
        [4],
        ["mine"],
    )


def test_only_two_passes_avoid_a_duel_and_a_declined_stake_stays_home():
    state, player = table(tile="G5", zenny=100)
    state.players[1].tile = "G5"
    Script(trades_and_duels.meet(state, player)).then(do("pass", seat=2), do("pass")).ends()
    script = Script(trades_and_duels.meet(state, player)).then(do("pass", seat=2), do("fight"))
    script.then(do("stake", my_zenny=100), do("decline"), "1", "2").ends()
    assert (player.hp, player.zenny) == (4, 100)


@pytest.mark.parametrize(
    ("dice", "zenny", "wanted"),
    [
        ([4], 5_999, None),
        ([4], 6_000, (4, 6)),
        ([6, 20, 20], 9_400, (10, 20, 20)),
        ([10, 20, 20], 99_000, None),
    ],
)
def test_the_computer_takes_only_a_worthwhile_upgrade(dice, zenny, wanted):
    state, player = table(dice=dice, zenny=zenny)
    assert GAME.policy(state, Script(take_turn(state, player)).now, Random(0)).get("dice") == wanted


def test_seats_are_checked_and_two_are_warned():
    assert "plays poorly" in Match.start("kattelox", {"seats": 2}, 1).story[0]
    with pytest.raises(SideError, match="only 4 seats"):
        Match.start("kattelox", {"seat_5": "Late"}, 1)
    with pytest.raises(SideError, match="same name"):
        Match.start("kattelox", {"seat_2": "Player"}, 1)


@pytest.mark.parametrize(("rolled", "lost"), [("4", []), ("1", ["refractor-5000"])])
def test_an_item_drawn_with_an_enemy_is_found_after_a_win_and_lost_after_a_defeat(rolled, lost):
    state, player = table(tile="A14")
    exploring(state, "reaverbot-3", "refractor-5000").then(rolled)
    assert player.lost == lost
    assert ("refractor-5000" in player.found) == (not lost)
    assert ("One has lost: Refractor" in state.story[-1]) == bool(lost)
