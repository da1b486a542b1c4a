"""Whatever the players mix, each mark counts exactly once and no turn is invented."""

import math
import random
from collections import Counter
from dataclasses import dataclass, replace

import pytest

from rules.battle import GivenHit, Pass, Strike
from rules.record import Overrule, TakeBack
from rules.sheet import Side, fold
from tests.webapp.play.paper import FULL_LIFE, HEADS, Paper, read_without_pixels
from webapp.play.corrections import to_take_back
from webapp.storage import attachments, read_transaction


@dataclass(eq=False)
class Turn:
    side: Side
    at: tuple | None = None  # None if it left no ink
    hit: bool = False
    known_by: str | None = None  # "photo", "tap", "hand" or "pass", once Foldwar has been told
    photographed: bool = False
    entry: int | None = None  # of a tap or a pass


class Players:
    """They play on paper, tell Foldwar in every way there is, and answer truthfully."""

    def __init__(self, seed):
        self.dice, self.paper = random.Random(seed), Paper()
        self.ink, self.turns, self.used = [], [], Counter()

    @property
    def untold(self):
        return [turn for turn in self.turns if turn.known_by is None]

    @property
    def to_play(self):
        return Side.NORTH if len(self.turns) % 2 else Side.SOUTH

    def play(self, moves):
        choices = [self.draw] * 4 + [self.photograph] * 2 + [self.tap, self.add_by_hand, self.take_back] * 2
        choices += [self.declare_pass, self.tap_undrawn_miss, self.overrule, self.drag, self.correct_and_undo]
        for move in self.dice.choices(choices, k=moves):
            self.used[move.__name__] += bool(move())
        self.photograph()

    def draw(self):
        side, hit = self.to_play, self.dice.random() < 0.6
        x, y = fold(HEADS[side.enemy])
        for _ in range(50):
            at = (
                x + self.dice.uniform(-5, 5) + 40 * (not hit) * math.copysign(1, x),
                y + self.dice.uniform(-5, 5),
            )
            if all(math.dist(at, old) > 2.2 for old in self.ink):
                self.ink.append(at)
                self.turns.append(Turn(side, at, hit))
                return True
        return False

    def photograph(self):
        self._answer_all(self.paper.photograph(self.ink))
        kept = bool(self.untold)
        for turn in self.turns:
            turn.known_by, turn.photographed = turn.known_by or "photo", turn.photographed or kept
        self._check()
        return kept

    def tap(self):
        if self.untold:
            self._tap(self.untold[0])
            return True
        return False

    def tap_undrawn_miss(self):
        if self.untold:
            return False
        self.turns.append(Turn(self.to_play))
        self._tap(self.turns[-1])
        return True

    def declare_pass(self):
        if self.untold:
            return False
        self.paper.act(Pass(side=self.to_play))
        self.turns.append(Turn(self.to_play, known_by="pass", entry=len(self.paper.now.record.entries)))
        return True

    def add_by_hand(self):
        if not self.untold:
            return False
        turn = self.untold[0]
        # The players know that what they add in the editor is new.
        self._answer_all(
            self.paper.mend(add=[(turn.at[0] + self.dice.uniform(-1, 1), turn.at[1])]), adding=True
        )
        if not any(
            step.mark and math.dist(step.mark.at, turn.at) < 1.05 for step in self.paper.now.record.steps
        ):
            return False
        turn.known_by = "hand"
        return True

    def take_back(self):
        stored = self.paper.now
        if self.untold or not self.turns or to_take_back(stored):
            return False
        turn = self._turn_of(stored.record.steps[-1])
        self.paper.act(TakeBack())
        if turn.at and not turn.photographed:
            turn.known_by = None
        else:
            self.turns.remove(turn)
            if turn.at and self.dice.random() < 0.6:
                # They judge the same mark again, under the lamp.
                self.turns.append(Turn(turn.side, hit=not turn.hit))
                self._tap(self.turns[-1])
        return True

    def overrule(self):
        if steps := [step for step in self.paper.now.record.steps if step.mark]:
            step = self.dice.choice(steps)
            turn = self._turn_of(step)
            turn.hit = not turn.hit
            self.paper.act(Overrule(step.turn, self._hits(turn)))
        return bool(steps)

    def drag(self):
        def nudged(things):
            return [
                replace(thing, at=(thing.at[0] + 0.5, thing.at[1])) if thing.id == "south" else thing
                for thing in things
            ]

        self.paper.mend(nudged)
        self.paper.mend(
            lambda things: [replace(t, at=HEADS[Side.SOUTH]) if t.id == "south" else t for t in things]
        )
        return True

    def correct_and_undo(self):
        before = self.paper.now
        if not before.record.steps:
            return False
        if self.dice.random() < 0.5 and not to_take_back(before):
            self.paper.act(TakeBack())
            self.paper.undo()
        else:
            self.paper.mend(lambda things: [thing for thing in things if not thing.is_mark])
            self.paper.act(TakeBack())
        after = self.paper.now
        assert (after.record.steps, after.state.photos) == (before.record.steps, before.state.photos)
        return True

    def _hits(self, turn):
        return (GivenHit(turn.side.enemy.value),) * turn.hit

    def _tap(self, turn):
        self.paper.act(Strike(turn.side.value, self._hits(turn)))
        turn.known_by, turn.entry = "tap", len(self.paper.now.record.entries)

    def _turn_of(self, step):
        if step.mark is None:
            return next(turn for turn in self.turns if turn.entry == step.turn)
        return min(
            (turn for turn in self.turns if turn.at), key=lambda turn: math.dist(turn.at, step.mark.at)
        )

    def _answer_all(self, decision, adding=False):
        while decision.status == "question":
            question = self.paper.now.state.pending.question
            assert question.topic in ("mark", "note", "order", "lives"), question.text
            if question.topic == "mark" and not adding:
                turn = next(turn for turn in self.turns if turn.at == question.region.centre)
                key = "yes" if turn.known_by == ("tap" if "tap" in question.text else "hand") else "no"
            else:
                key = "no" if question.topic in ("mark", "note") else question.answers[0].key
            decision = self.paper.answer(key)

    def _check(self):
        stored = self.paper.now
        steps, battle = stored.record.steps, stored.record.battle
        assert Counter(step.ruling.side for step in steps) == Counter(turn.side for turn in self.turns)
        assert sum(step.action.do == "pass" for step in steps) == sum(
            turn.known_by == "pass" for turn in self.turns
        )
        for side in Side:
            hits = sum(turn.hit for turn in self.turns if turn.side is side.enemy)
            assert battle.soldier(side.value).life == FULL_LIFE - hits
        with read_transaction() as session:
            # A photo has a detail only if its sheet was made lighter.
            details = {photo.detail_file for photo in stored.state.photos}
            assert set(attachments.names(session, self.paper.id)) - details == stored.state.files - details


@pytest.mark.parametrize("first_seed", [0, 100])
def test_each_mark_counts_once(app, monkeypatch, first_seed):
    read_without_pixels(monkeypatch)
    used = Counter()
    with app.app_context():
        for seed in range(first_seed, first_seed + 9):
            players = Players(seed)
            players.play(30)
            used += players.used
    assert len(used) == 10
    assert min(used.values()) >= 3
