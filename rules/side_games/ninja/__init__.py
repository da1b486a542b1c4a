"""Ninja vs Robot: a solo dice game."""

from rules.side_games.fields import Flag, Number
from rules.side_games.flow import Game
from rules.side_games.ninja import policy, state, turns

GAME = Game(
    title="Ninja vs Robot",
    summary="Fight your way along a path to the castle, with two dice. For one.",
    credit="Designed by Jason Sondoh and Robertson Sondoh Jr, of Experimental Playground.",
    help=(
        "Reach the castle alive. Robots wait at every stop, and you walk on only when all are gone.",
        "You have 2 energy a turn. Spend 1 to roll at a robot: a Light falls to 3 or more, a Medium or a "
        "Bomb to 4, a Heavy to 5. A hit gives the energy back, and a Bomb takes another robot with it.",
        "When your energy is spent, each robot left costs you 1 of your 10 hit points (HP).",
        "Every six robots destroyed earn a skill point (SP). One point adds 1 to a die (Illusion), rolls "
        "it again (Shadow Slash) or restores 1 HP (Traditional Herb).",
    ),
    options=(
        Number("dots_per_place", "Battles in each of the three places", 1, 3, 2),
        Flag("carry_energy", "Keep unspent energy for the next turn"),
    ),
    card_options=tuple(
        # Three of each leave enough to draw from, however full the XP track is.
        Number(token.option, f"{token.name} tokens in the pile", 3, 20, token.copies)
        for token in state.TOKENS.values()
    ),
    set_up=state.set_up,
    play=turns.play,
    board=state.board,
    policy=policy.choose,
)
