import pytest

from rules.side_games import Match
from rules.side_games.l5r import GAME, phases
from rules.side_games.l5r.attack import attack
from rules.side_games.l5r.cards import DYNASTY, FATE, deck
from rules.side_games.l5r.gold import pay
from rules.side_games.l5r.turns import human_turn, robot_turn
from tests.rules.side_games.script import Script, do, new_state

PASS, NOTHING = do("pass"), do("nothing")


def robot(in_play="", hand="", provinces="", options=None, **changes):
    state = new_state(GAME, options, human_strength=7, **changes)
    state.in_play = [state.new_card(key) for key in in_play.split()]
    state.hand = [state.new_card(key) for key in hand.split()]
    for province, key in zip(state.provinces, provinces.split(), strict=False):
        province.card, province.face_up = key, True
    return state


def keys(cards):
    return " ".join(card.key for card in cards)


def bowed(state):
    return keys(card for card in state.all_in_play if card.bowed)


def battle(state, force, cards):
    sights = do("personality", value=1), NOTHING, NOTHING, NOTHING
    return Script(attack(state)).then(*sights, do("defend", force=force, cards=cards))


def test_the_decks_have_their_counts():
    assert (len(deck(DYNASTY)), len(deck(FATE))) == (30, 31)


@pytest.mark.parametrize(
    ("threat", "bows", "face_up"),
    [(0, "stronghold jade_works small_farm", [1, 2]), (10, "small_farm", [1, 2, 3])],
)
def test_example_1_buying(threat, bows, face_up):
    state = robot(provinces="amoro iron_mine jade_works small_farm", threat=threat)
    phases.buy_dynasty_cards(state)
    assert bowed(state) == bows
    assert [province.number for province in state.provinces if province.face_up] == face_up
    assert all(province.card for province in state.provinces)


@pytest.fixture
def after_actions():
    state = robot(
        "sukune ginawa iron_mine small_farm", "light_infantry medium_infantry oath charge rallying_cry"
    )
    phases.play_actions(state)
    return state


def test_example_2_the_action_step(after_actions):
    sukune, ginawa = after_actions.units
    assert (ginawa.crab, ginawa.force, ginawa.chi) == (True, 3, 4)
    assert (keys(sukune.attached), sukune.force) == ("medium_infantry light_infantry", 8)
    assert (bowed(after_actions), keys(after_actions.hand)) == ("iron_mine small_farm", "charge rallying_cry")


@pytest.mark.parametrize(
    "sights",
    [
        [do("holding", value=4), do("personality", value=2), do("personality", value=3), NOTHING],
        [do("holding", value=2), NOTHING, do("holding", value=3), do("holding", value=3)],
    ],
)
def test_example_3ab_the_target(sights):
    state = robot("amoro")
    Script(attack(state)).then(*sights)
    assert state.battle.province.number == 3


def test_example_3c_the_d4_skips_a_destroyed_province():
    state = robot("amoro")
    state.human_provinces[1].destroyed = True
    Script(attack(state)).then(NOTHING, NOTHING, NOTHING, "2", "4")
    assert state.battle.province.number == 4


def test_example_4a_a_charge_takes_the_province(after_actions):
    state = after_actions
    battle(state, force=4, cards=2).then(PASS, PASS, do("threat", force=9)).ends()
    assert "The battle ends with Force 13 against your 4." in state.story
    assert (state.human_provinces[0].destroyed, state.honor, state.hand) == (True, 7, [])
    assert bowed(state) == "iron_mine small_farm"


def test_example_4b_amoro_wins_and_dies():
    state = robot("amoro")
    battle(state, force=3, cards=1).then(PASS, do("threat", force=0)).ends()
    assert (state.human_provinces[0].destroyed, state.honor, state.units) == (False, 5, [])


@pytest.mark.parametrize(
    ("force", "was_bowed", "falls", "is_bowed"),
    [(8, False, False, False), (11, False, False, True), (12, False, True, False), (9, True, True, True)],
)
def test_example_5_defence(force, was_bowed, falls, is_bowed):
    state = robot()
    state.stronghold.bowed = was_bowed
    Script(human_turn(state)).then(do("attack", province=2, force=force), do("end_turn")).ends()
    assert (state.provinces[1].destroyed, state.stronghold.bowed) == (falls, is_bowed)


@pytest.mark.parametrize(
    ("chi", "may_refuse", "total", "told", "left"),
    [
        (1, True, 1, "4 to your 1: it wins", "daini charge rallying_cry"),
        (4, True, 6, "7 to your 6: it wins", "daini charge"),
        (5, True, None, "refuses", "daini charge rallying_cry"),
        (5, False, 7, "7 to your 7: both lose", "charge"),
    ],
)
def test_example_6_duels(chi, may_refuse, total, told, left):
    state = robot("daini", "charge rallying_cry")
    script = Script(human_turn(state)).then(do("duel", card=1, chi=chi, may_refuse=may_refuse))
    script.then(*[do("strike", total=total)] if total else [], do("end_turn")).ends()
    assert told in " ".join(state.story)
    assert keys(state.units + state.hand) == left
    assert ("Your challenger dies." in state.story) == bool(total)


@pytest.mark.parametrize(("answer", "left"), [("struck_first", "charge"), ("loser_lives", "daini")])
def test_the_humans_cards_bend_a_duel(answer, left):
    state = robot("daini", "charge")
    Script(human_turn(state)).then(do("duel", card=1, chi=4), do("strike", total=9, **{answer: True}))
    assert keys(state.units + state.hand) == left


@pytest.mark.parametrize(
    ("sources", "card", "cost", "bows"),
    [
        ("jade_works small_farm", "ginawa", 4, "jade_works small_farm"),
        ("jade_works iron_mine", "ginawa", 4, "stronghold"),
        ("small_farm blacksmiths jade_works", "jade_works", 3, "jade_works"),
        ("jade_works iron_mine blacksmiths", "jade_works", 3, "jade_works"),
        ("blacksmiths", "naginata", 3, "blacksmiths"),
    ],
)
def test_paying_wastes_least_then_spares_the_stronghold_then_bows_fewest_and_oldest(
    sources, card, cost, bows
):
    state = robot(sources)
    pay(state, card, cost)
    assert bowed(state) == bows


@pytest.mark.parametrize(("force", "honor", "gain"), [(2, 5, "gain 1 honor"), (3, 3, "gain 2 honor")])
def test_a_tie_or_a_defeat_kills_the_army(force, honor, gain):
    state = robot("ginawa")
    battle(state, force, cards=2).then(PASS)
    assert (state.units, state.honor) == ([], honor)
    assert gain in " ".join(state.story)


def test_terrain_is_destroyed_and_replaced():
    state = robot("daini", "deadly tactics charge")
    script = battle(state, 1, 1).then(do("terrain", forbids=True))
    assert (keys(state.hand), state.battle.terrain) == ("deadly charge", None)
    script.then(PASS, PASS).refuses(do("act"), "forbids actions").then(do("destroy_terrain"), PASS)
    assert script.now.step == "threat"


def test_frenzy_shames_and_kills_followers_at_the_turns_end():
    state = robot("sukune small_farm", "light_infantry frenzy")
    phases.play_actions(state)
    battle(state, 0, 0).then(PASS)
    [sukune] = state.units
    assert (sukune.force, sukune.dishonored, state.honor) == (8, True, 1)
    phases.end_turn_effects(state)
    assert (sukune.force, sukune.attached) == (3, [])


def test_events_last_one_turn():
    state = robot(
        provinces="glimpse inheritance allies", dynasty_deck=["ginawa", "ginawa", "daini", "ginawa"]
    )
    for province in state.provinces:
        province.face_up = False
    phases.turn_up_provinces(state)
    assert keys(state.in_play) == "inheritance daini"
    phases.draw_fate(state)
    phases.end_turn_effects(state)
    assert (len(state.hand), keys(state.in_play)) == (2, "daini")


def test_the_ring_refills_an_empty_hand_and_a_full_hand_sheds_low_focus():
    state = robot(hand="void")
    phases.play_actions(state)
    phases.draw_fate(state)
    assert len(state.hand) == 5
    state = robot(hand="oath frenzy charge" + " oath" * 5)
    phases.draw_fate(state)
    assert (len(state.hand), state.discards) == (8, ["frenzy"])


def test_sukune_is_discarded_below_zero_honor():
    state = robot(provinces="sukune")
    state.gain_honor(-4)
    phases.buy_dynasty_cards(state)
    assert (state.units, state.discards) == ([], ["sukune"])


def test_corrections_last_for_the_turn_or_for_good():
    state = robot("ginawa", "charge oath")
    script = Script(human_turn(state)).refuses(do("destroy", card=0), "not a choice")
    script.then(do("change_force", card=1, by=5), do("change_force", card=1, by=1, for_good=True))
    script.then(do("change_strength", province="all", by=-2), do("change_honor", by=4, for_good=False))
    assert (state.units[0].force, state.strength(state.provinces[3]), state.honor) == (8, 6, 7)
    phases.end_turn_effects(state)
    assert (state.units[0].force, state.strength(state.provinces[3]), state.honor) == (3, 8, 3)
    script.then(do("show_hand", count=1), ["3"])
    assert [card["id"] for card in GAME.board(state)["shown"]] == ["oath"]


def test_honor_ends_the_game():
    assert Script(human_turn(robot())).then(do("change_honor", by=-23)).now.result == "win"
    assert Script(human_turn(robot())).then(do("declare", result="disgrace")).now.result == "loss"
    state = robot()
    assert Script(human_turn(state)).then(do("change_honor", by=37)).now.step == "human_turn"
    assert Script(robot_turn(state)).now.result == "loss"


def test_the_view_hides_cards_and_marks_doubts_until_the_player_settles_them():
    match = Match.start("l5r-robot", {}, 1)
    view = match.view()
    assert not [card.name for card in (DYNASTY | FATE).values() if card.name in str(view["board"])]
    assert view["board"]["stronghold"]["unverified"] == ["gold"]
    stronghold = Match.start("l5r-robot", {"stronghold_gold": 3}, 1).view()["board"]["stronghold"]
    assert (stronghold["numbers"]["gold"], stronghold["unverified"]) == (3, [])
    assert robot(options={"inheritance_proxy": True}).cards["inheritance"].name == "Occupied Terrain"
