import json
from collections import Counter
from random import Random

import pytest

from rules.side_games import Match, Refused
from rules.side_games.kattelox.cards import DECK
from rules.side_games.l5r.cards import DYNASTY, FATE, deck
from tests.rules.side_games.random_player import random_action

# Their fields can each be sound and still not fit together.
MAY_BE_REFUSED = {"trade", "refit", "defend", "act", "terrain", "destroy_terrain"}


def ninja_is_whole(state):
    assert Counter(state.pile + state.battle + state.xp) == {"L": 7, "M": 6, "H": 4, "B": 3}
    assert 0 <= state.hp <= 10 and state.sp >= 0 and state.energy >= 0


def kitty_is_whole(state):
    assert 0 <= state.health <= 10 and 0 < state.kitty_health <= 10
    assert 0 <= state.tokyo <= state.options["city_level"] and state.turn <= 20
    assert state.cubes >= 0 and len(state.dice) <= 7 + state.heads_gained


def kattelox_is_whole(state):
    places = [
        *state.piles.values(),
        state.discards,
        state.stock,
        state.drawn,
        *(p.items for p in state.players),
    ]
    assert sorted(card for place in places for card in place) == sorted(DECK)
    assert len(state.stock) <= 6
    for player in state.players:
        assert player.zenny >= 0 and 0 < player.hp <= 10
        assert 1 <= len(player.dice) <= 3 and sum(player.dice) <= 50


def l5r_is_whole(state):
    hidden = state.dynasty_deck + state.fate_deck + [each.card for each in state.provinces if each.card]
    seen = state.discards + [card.key for card in state.hand + state.all_in_play]
    assert sorted(hidden + seen) == sorted(["stronghold", *deck(DYNASTY), *deck(FATE)])


CASES = [
    ("ninja-vs-robot", {}, ninja_is_whole, 8),
    ("ninja-vs-robot", {"dice": "own", "carry_energy": True, "dots_per_place": 3}, ninja_is_whole, 3),
    ("kitty-defense", {}, kitty_is_whole, 4),
    ("kitty-defense", {"dice": "all", "second_head": True, "kitty_always_heals": True}, kitty_is_whole, 2),
    ("kattelox", {"seat_2": "Second", "start_zenny": 20_000}, kattelox_is_whole, 1),
    (
        "kattelox",
        {"seats": 6, "dice": "own", "movement_die": "d4", "start_zenny": 50_000},
        kattelox_is_whole,
        1,
    ),
    ("l5r-robot", {}, l5r_is_whole, 5),
    ("l5r-robot", {"dice": "own", "inheritance_proxy": True, "stronghold_gold": 9}, l5r_is_whole, 3),
]


@pytest.mark.parametrize(("game", "options", "is_whole", "games"), CASES)
def test_random_games_end_keep_their_pieces_and_replay(game, options, is_whole, games):
    for seed in range(games):
        random = Random(seed)
        match = Match.start(game, options, seed)
        views = [match.view()]
        while not match.outcome:
            assert match.steps < 5_000
            action = random_action(views[-1], random)
            try:
                match.play(action)
            except Refused:
                assert action["do"] in MAY_BE_REFUSED
                assert match.view() == views[-1]
            else:
                views.append(match.view())
            is_whole(match.state)
        assert match.outcome.result != "unfinished"
        loaded = Match.load(match.dump())
        assert (loaded.view(), loaded.story) == (views[-1], match.story)
        step = random.randrange(match.steps)
        past = loaded.until(step).view() | {"version": views[step]["version"]}
        assert json.dumps(past) == json.dumps(views[step])
