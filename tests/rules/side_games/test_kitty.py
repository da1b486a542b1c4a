import pytest

from rules.side_games.kitty import GAME
from rules.side_games.kitty.defender import kitty_turn
from rules.side_games.kitty.monster import monster_turn
from tests.rules.side_games.script import Script, do, new_state

STAY, ACCEPT = do("stay"), do("accept")


def both_in_city(options=None, **changes):
    return new_state(GAME, options, place="city", kitty_place="city", **changes)


def kitty_rolls(state, rolls):
    Script(kitty_turn(state)).then(*rolls.split(" / ")).ends()


def test_example_1_both_gather_energy():
    state = new_state(GAME)
    Script(monster_turn(state)).then(STAY, "EE2222H", ACCEPT).ends()
    kitty_rolls(state, "EC123H / E112 / 3H2 / E11")
    assert (state.turn, state.place, state.health, state.cubes) == (1, "bay", 10, 5)
    assert (state.kitty_place, state.charge) == ("off", 3)


def test_example_2_both_enter_without_dice():
    state = new_state(GAME, turn=2, cubes=6, charge=6)
    Script(monster_turn(state)).then(do("enter")).ends()
    Script(kitty_turn(state)).ends()
    assert (state.turn, state.place, state.kitty_place) == (3, "city", "city")
    assert (state.cubes, state.charge, state.tokyo) == (1, 0, 20)


@pytest.mark.parametrize(
    ("options", "tokyo", "dice"),
    [({}, 14, 7), ({"combo_adds_claw": True}, 13, 7), ({"second_head": True}, 14, 8)],
)
def test_example_3_complete_destruction(options, tokyo, dice):
    state = both_in_city(options, health=7, cubes=2, kitty_health=4)
    reroll = (do("reroll", dice="1"), "1")
    script = Script(monster_turn(state)).then(STAY, "123HCCC", *reroll, *reroll)
    script.refuses(reroll[0], "both rerolls").refuses(
        do("drink", dice="CCC"), "You chose 3. You can choose only 2."
    )
    script.then(do("drink", dice="CC"), "EC").refuses(do("drink", dice="C"), "once a turn").then(
        ACCEPT
    ).ends()
    assert (state.kitty_place, state.kitty_health, state.charge) == ("off", 10, 0)
    assert (state.tokyo, state.health, state.cubes) == (tokyo, 7, 1)
    assert len(Script(monster_turn(state)).then(STAY).now.dice) == dice


def test_example_4_kitty_heals_then_rebuilds():
    state = both_in_city(kitty_health=8, tokyo=19)
    kitty_rolls(state, "EEC123 / EH1 / E2 / 3")
    assert (state.health, state.kitty_health, state.tokyo) == (9, 10, 20)


@pytest.mark.parametrize(
    ("heals", "rolls", "kitty_health"),
    [(False, "CEE123 / C112H / 123H / E123", 6), (True, "CEE123 / C11 / 2H / 12", 8)],
)
def test_example_5_kitty_follows_to_the_bay(heals, rolls, kitty_health):
    state = both_in_city({"kitty_always_heals": heals}, health=3, kitty_health=6, tokyo=12)
    Script(monster_turn(state)).then(do("withdraw"), "HHHCCE1", ACCEPT).ends()
    kitty_rolls(state, rolls)
    assert (state.place, state.kitty_place, state.health, state.cubes) == ("bay", "bay", 4, 1)
    assert (state.tokyo, state.kitty_health) == (12, kitty_health)


@pytest.mark.parametrize(
    ("dice", "end"), [("CCC112H", ("win", 0, 19, "off")), ("CC1122H", ("loss", 1, 20, "city"))]
)
def test_example_6_the_last_turn(dice, end):
    state = new_state(GAME, turn=18, place="city", tokyo=3, charge=5)
    outcome = Script(GAME.play(state)).then(STAY, dice, ACCEPT).now
    assert (outcome.result, state.tokyo, state.turn, state.kitty_place) == end


def test_excess_damage_in_the_bay_is_wasted():
    state = new_state(GAME, kitty_place="bay", kitty_health=1)
    Script(monster_turn(state)).then(STAY, "CCCC112", ACCEPT).ends()
    assert (state.kitty_place, state.tokyo) == ("off", 20)


def test_kitty_stops_early_or_after_fewer_rerolls():
    kitty_rolls(new_state(GAME), "CCCEEE")
    kitty_rolls(new_state(GAME, {"kitty_rerolls": 2}), "111111 / 111111 / 111111")


def test_illegal_choices_give_their_reasons():
    script = Script(monster_turn(new_state(GAME, cubes=4))).refuses(do("enter"), "you have 4")
    script.then(STAY, "1122CCE").refuses(do("reroll", dice="EE"), 'at most 1 of "E"')


def test_all_six_faces_do_no_damage_from_the_bay():
    state = new_state(GAME)
    Script(monster_turn(state)).then(STAY, "123HCCE", ACCEPT).ends()
    assert state.tokyo == 20
    assert "no damage from the bay" in state.story[-1]
    assert "Complete Destruction" not in " ".join(state.story)
