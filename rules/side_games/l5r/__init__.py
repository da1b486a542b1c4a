"""The L5R Robot: an opponent for somebody with their own Legend of the Five Rings cards."""

from rules.side_games.fields import Flag
from rules.side_games.flow import Game
from rules.side_games.l5r import cards, state, turns, view

GAME = Game(
    title="The L5R Robot",
    summary="An opponent for your own Legend of the Five Rings deck. For one, with real cards.",
    credit="Designed by Ryan S. Dancey (Imperial Herald, volume 2, number 2, 1997).",
    help=(
        "Play your own cards on the table, by their own rules. Foldwar holds a Crab Clan deck, asks for the "
        "facts it needs, and gives the reason for each thing it does.",
        "The Robot attacks every turn with all it has, and never sends defenders. On your turn, report each "
        "attack's province and final Force.",
        "At any question you can start a duel, or apply what your cards do to the Robot's. If that was your "
        "action in a battle, say next that you have taken one.",
        "A side loses with no provinces or at -20 honor, and wins by starting a turn on 40. Keep your own "
        "honor, and declare it when that, or the five Rings, ends the game.",
        "A number marked ? is unverified. Where your card differs, it is right: set its number as an option.",
    ),
    options=(Flag("inheritance_proxy", "Show Inheritance as its stand-in, Occupied Terrain"),),
    card_options=cards.NUMBER_OPTIONS,
    set_up=state.set_up,
    play=turns.play,
    board=view.board,
)
