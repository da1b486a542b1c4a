import pytest

from rules.side_games.ninja import GAME
from rules.side_games.ninja.turns import play, take_turn
from tests.rules.side_games.script import Script, do, new_state


def state_with(options=None, **changes):
    state = new_state(GAME, options, **changes)
    for token in state.battle + state.xp:
        state.pile.remove(token)
    return state


def attacks(*rolls):
    """ "3L" is a 3 rolled at a Light, and accepted."""
    return [answer for face, token in rolls for answer in (do("attack", target=token), face, do("accept"))]


def test_example_1_three_hits_clear_the_battle():
    state = state_with()
    Script(take_turn(state)).then(list("LMH"), *attacks("3L", "4M", "5H")).ends()
    assert (state.position, state.hp, state.sp, state.energy) == (1, 10, 1, 2)
    assert (len(state.xp), state.battle, len(state.pile)) == (3, [], 17)


def test_example_2_survivors_strike_and_stay():
    state = state_with()
    Script(take_turn(state)).then(list("LMH"), *attacks("2L", "6L", "3M")).ends()
    assert (state.hp, state.xp, state.battle) == (8, ["L"], ["M", "H"])
    Script(take_turn(state)).then(*attacks("4M", "4H", "1H"), do("endure")).ends()
    assert (state.position, state.hp, len(state.xp), state.battle, len(state.pile)) == (1, 7, 2, ["H"], 17)


def test_example_3_a_bomb_chain_returns_one_energy():
    state = state_with(position=4)
    Script(take_turn(state)).then(
        list("BBHML"), *attacks("4B"), do("blast", target="B"), do("blast", target="H")
    )
    assert (state.position, len(state.xp), state.energy) == (5, 3, 2)
    assert (state.battle, len(state.pile)) == (["M", "L"], 15)


def test_example_4_six_tokens_buy_a_skill_point():
    state = state_with(position=2, sp=0, xp=list("LLLLL"))
    Script(take_turn(state)).then(list("BHMM"), do("attack", target="B"), "5", do("blast", target="H"))
    assert (state.position, state.sp, state.xp, state.energy) == (3, 1, ["H"], 2)
    assert (state.battle, len(state.pile)) == (["M", "M"], 17)


def test_example_5_skills_combine():
    state = state_with(sp=2)
    script = Script(take_turn(state)).then(list("HHM"), do("attack", target="H"), "1", do("slash"), "4")
    script.then(do("illusion"))
    assert (state.sp, state.xp, state.energy, state.battle) == (0, ["H"], 2, ["H", "M"])
    for skill in ("illusion", "slash", "herb"):
        script.refuses(do(skill), "no skill points")


@pytest.fixture
def last_stand():
    state = state_with(position=6, hp=2, battle=list("HH"))
    return state, Script(play(state)).then(*attacks("1H", "2H"))


def test_example_6a_without_the_herb_the_ninja_falls(last_stand):
    state, script = last_stand
    assert (script.then(do("endure")).now.result, state.hp) == ("loss", 0)


def test_example_6b_the_herb_saves_the_game(last_stand):
    state, script = last_stand
    script.then(do("herb"), do("endure"), do("attack", target="H"), "5", do("attack", target="H"), "6")
    assert (script.now.result, state.position, state.hp, state.sp, len(state.xp)) == ("win", 7, 1, 0, 2)


def test_illegal_choices_give_their_reasons():
    script = Script(take_turn(state_with())).then(list("LLM"))
    script.refuses(do("attack", target="H"), "Choose from: L, M")
    script.refuses(do("illusion"), "none is waiting").refuses(do("herb"), "already full")


def test_shadow_slash_loses_earlier_illusions():
    state = state_with(sp=3)
    Script(take_turn(state)).then(
        list("HHH"), do("attack", target="H"), "1", do("illusion"), do("slash"), "4"
    )
    assert state.die == 4


@pytest.mark.parametrize(("carry", "energy"), [(False, 2), (True, 4)])
def test_energy_carries_only_by_option(carry, energy):
    state = state_with({"carry_energy": carry}, energy=2)
    Script(take_turn(state))
    assert state.energy == energy
