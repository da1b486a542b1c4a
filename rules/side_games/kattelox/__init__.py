"""Kattelox: a race through ruins, for two to six people or computers."""

from rules.side_games.fields import Choice, Flag, Name, Number, picks
from rules.side_games.flow import Game
from rules.side_games.kattelox import policy, state, turns

GAME = Game(
    title="Kattelox",
    summary="Dig through ruins, buy better dice and be the first to beat Juno. For two to six.",
    credit="From an unnamed fan's forum proposal, set in Capcom's Mega Man Legends. "
    "The map and the cards are Foldwar's own.",
    help=(
        "Beat Juno, who has 35 HP and hides in one of the four ruins, A to D.",
        "Roll and walk exactly that far, turning back only at a dead end. You may stop early in town, and "
        "roll again on a corner. In a ruin you draw a card, or two or three at a dead end.",
        "Use items before the cards are turned up. Against enemies, roll your weapon dice: beat their total "
        "HP to earn zenny (z) and keep what you found, or lose 1 HP for each. At 0 HP you wake in town "
        "without your items.",
        "Start a turn in town to sell refractors and buy HP, items and dice: three dice at most, with 50 "
        "sides in all. You can offer a trade on any turn, but computers always decline one.",
        "Land on somebody, and either of you may call a duel. You both roll your weapon dice. The lower "
        "total loses 1 HP, and any stakes that you both agreed on first.",
        "A game is long. Starting with 20,000z cuts it by about a third.",
    ),
    options=(
        Number("seats", "Seats (two plays poorly)", 2, state.MAX_SEATS, 4),
        *(
            Name(
                f"seat_{n}",
                f"Who is in seat {n} (empty for a computer)",
                "Player" if n == 1 else "",
                optional=True,
            )
            for n in range(1, state.MAX_SEATS + 1)
        ),
        Choice("movement_die", "Movement die", picks(("d6", "d4")), "d6"),
        Flag("exact_town", "Reach town only by an exact roll"),
        Number("start_zenny", "Starting zenny (20,000 makes a shorter game)", 0, 100_000, 0),
    ),
    set_up=state.set_up,
    play=turns.play,
    board=state.board,
    policy=policy.choose,
)
