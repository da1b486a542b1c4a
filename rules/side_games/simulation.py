"""Many games played by a game's fixed policy, to measure how hard or how long it is."""

from collections.abc import Mapping
from random import Random
from statistics import fmean, median

from rules.side_games.catalog import find_game
from rules.side_games.errors import SideError
from rules.side_games.fields import Json
from rules.side_games.log import MAX_SEED
from rules.side_games.match import Match


def simulate(name: str, options: Mapping[str, object], games: int, seed: int) -> Json:
    """Plays a game many times by its policy.

    It gives `wins_percent` and `mean_turns` of a game for one; the length in rounds of a game for several.
    """
    policy = find_game(name).policy
    if policy is None:
        raise SideError(f"{name} needs a person's own cards, so it cannot be simulated. Play it instead.")
    if games < 1:
        raise SideError("Simulate at least one game.")
    random = Random(seed)
    results, turns = [], []
    for _ in range(games):
        match = Match.start(name, {**options, "dice": "program"}, random.randint(0, MAX_SEED))
        while question := match.question:
            match.play(policy(match.state, question, random))
        assert match.outcome
        results.append(match.outcome.result)
        turns.append(match.state.turn)
    if {"win", "loss"}.issuperset(results):
        wins_percent = round(100 * results.count("win") / games, 1)
        return {"games": games, "wins_percent": wins_percent, "mean_turns": round(fmean(turns), 1)}
    return {
        "games": games,
        "median_rounds": median(turns),
        "longest_rounds": max(turns),
        "unfinished": results.count("unfinished"),
    }
