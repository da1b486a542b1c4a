"""Kitty Defense: a solo dice game against a city's defender."""

from rules.side_games.fields import Flag, Name, Number
from rules.side_games.flow import Flow, Game
from rules.side_games.kitty import policy, state
from rules.side_games.kitty.defender import kitty_turn
from rules.side_games.kitty.monster import monster_turn


def _play(state: state.State) -> Flow[None]:
    while True:
        yield from monster_turn(state)
        yield from kitty_turn(state)


GAME = Game(
    title="Kitty Defense",
    summary="Flatten Tokyo before Cyber Kitty stops you. For one.",
    credit="Designed by ELink2k, as a solo mode for Richard Garfield's King of Tokyo.",
    help=(
        "You are a Monster with 19 turns to bring Tokyo down to level 0. Each turn, roll seven dice and "
        "reroll any of them twice. Once a turn, Energy Drink rerolls more, for a cube a die.",
        "Each energy (E) gives a cube, and three of a number give that many. Hearts (H) heal you in the bay. "
        "Five cubes and a whole turn take you into the city, where each claw (C) does 1 damage.",
        "Claws alone seldom win. Go for Complete Destruction: in the city, all six faces do 9 damage.",
        "Kitty charges up, lands in the city and follows you about. She scratches you, rebuilds Tokyo and "
        "takes your blows for it. Beat her and she must charge up again.",
    ),
    options=(
        Name("monster", "Your Monster's name", "Monster"),
        Number("city_level", "Tokyo's starting level", 5, 40, 20),
        Flag("second_head", "Easier: roll eight dice once you have beaten Kitty"),
        Flag("kitty_always_heals", "Harder: Kitty heals in the bay too"),
        Number("kitty_rerolls", "Kitty's rerolls", 2, 3, 3),
        Flag("combo_adds_claw", "Easier: Complete Destruction does 10 damage"),
    ),
    set_up=state.set_up,
    play=_play,
    board=state.board,
    policy=policy.choose,
)
