"""Plays part of a game from a prepared state, with every die and choice spelt out."""

from collections import Counter

import pytest

from rules.side_games import Refused
from rules.side_games.catalog import option_fields
from rules.side_games.fields import Dice, read_fields
from rules.side_games.flow import Ask, GameOver, Roll, Shuffle


def new_state(game, options=None, **changes):
    state = game.set_up(read_fields(option_fields(game), options or {}))
    set_values(state, **changes)
    return state


def set_values(thing, **changes):
    for name, value in changes.items():
        assert hasattr(thing, name)
        setattr(thing, name, value)


def do(verb, **values):
    return {"do": verb, **values}


class Script:
    """`now` is the waiting request, the game's outcome, or None once the flow has run out."""

    def __init__(self, flow):
        self._flow = flow
        self._send(None)

    def then(self, *answers):
        """Faces for a roll, an action for a question, and the cards that a shuffle brings to the top."""
        for answer in answers:
            match self.now, answer:
                case Roll(dice=dice), str():
                    self._send(Dice("faces", "Faces", dice).read(answer))
                case Ask() as ask, dict():
                    self._send(ask.check(answer))
                case Shuffle(cards=cards), list():
                    assert Counter(answer) <= Counter(cards)
                    self._send([*answer, *(Counter(cards) - Counter(answer)).elements()])
                case _:
                    pytest.fail(f"{answer} does not answer {self.now}")
        return self

    def refuses(self, action, reason):
        with pytest.raises(Refused, match=reason):
            self.now.check(action)
        return self

    def ends(self):
        assert self.now is None

    def _send(self, answer):
        try:
            self.now = self._flow.send(answer)
        except StopIteration:
            self.now = None
        except GameOver as end:
            self.now = end.outcome
