"""One playing of any side game: its state, legal actions, play and outcome."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from random import Random
from typing import Self

from rules.side_games.catalog import find_game, option_fields
from rules.side_games.errors import Refused, SideError
from rules.side_games.fields import Dice, Json, Number, describe, read_fields
from rules.side_games.flow import Ask, GameOver, Offer, Outcome, Request, Roll, Shuffle
from rules.side_games.log import (
    MAX_SEED,
    Acted,
    Answer,
    Entry,
    Log,
    Rolled,
    Shuffled,
    TakenBack,
    damaged,
    is_step,
    read_log,
    standing,
)

# Some fifty long games of Kattelox. It stops computers that can never finish, and bounds a log's size.
_MAX_ENTRIES = 100_000
_SEED = Number("seed", "The seed", 0, MAX_SEED)


class Match:
    """Always waits for a person, or is over: luck and the computer's moves happen by themselves.

    `state` and the log hold the secrets too. Show a player only `view()` and `story`.
    """

    def __init__(self, log: Log) -> None:
        """Use `start` or `load`."""
        self._game = find_game(log.game)
        self._log = log
        log.options = read_fields(option_fields(self._game), log.options)
        self._replay()

    @classmethod
    def start(cls, game: str, options: Mapping[str, object], seed: int) -> Self:
        return cls(Log(format=1, game=game, options=dict(options), seed=_SEED.read(seed), entries=[]))

    @classmethod
    def load(cls, stored: str | bytes) -> Self:
        return cls(read_log(stored))

    def dump(self) -> str:
        """The log as JSON, which is all that needs storing."""
        return json.dumps(self._log.model_dump(), separators=(",", ":"))

    @property
    def game(self) -> str:
        return self._log.game

    @property
    def outcome(self) -> Outcome | None:
        return self._now if isinstance(self._now, Outcome) else None

    @property
    def story(self) -> tuple[str, ...]:
        return tuple(self.state.story)

    @property
    def question(self) -> Ask | None:
        """What a person must now decide or roll."""
        now = self._now
        if isinstance(now, Roll):
            enter = Offer("enter_roll", "Enter the roll", fields=[Dice("faces", "Faces rolled", now.dice)])
            return Ask("roll", now.prompt, [enter, Offer("roll_for_me", "Roll for me")], now.seat)
        return now if isinstance(now, Ask) else None

    def view(self) -> Json:
        """All that a player may see, ready for `json.dumps`."""
        question = self.question
        offers = question.offers if question else ()
        return {
            "game": self.game,
            "options": dict(self._log.options),
            "version": len(self._log.entries),
            "steps": self.steps,
            "board": self._game.board(self.state),
            "news": self.state.story[self._news_from :],
            "question": question
            and {"step": question.step, "prompt": question.prompt, "seat": question.seat},
            "actions": [
                {**_shown(offer), "fields": [describe(field) for field in offer.fields]}
                for offer in offers
                if not offer.barred
            ],
            "barred": [{**_shown(offer), "reason": offer.barred} for offer in offers if offer.barred],
            "outcome": self.outcome and asdict(self.outcome),
        }

    def play(self, action: Mapping[str, object]) -> None:
        """Takes an `action` from the view, with a value added for each of its fields."""
        question = self.question
        if question is None:
            raise Refused("The game is over. Take back a step, or start a new game.")
        checked = question.check(action)
        if isinstance(self._now, Roll):
            self._record(Rolled(by="player", faces=checked.get("faces") or self._throw(self._now)))
        else:
            self._record(Acted(by="player", action=checked))
        self._play_on()

    def take_back(self) -> None:
        if not self.steps:
            raise Refused("There is no step to take back yet.")
        self._log.entries.append(TakenBack())
        self._replay()

    def until(self, step: int | str) -> Self:
        """A copy of the game as it stood after this many steps; 0 is the set-up."""
        undone = self.steps - Number("step", "The step", 0, self.steps).read(step)
        entries: list[Entry] = [*standing(self._log.entries), *[TakenBack()] * undone]
        return type(self)(self._log.model_copy(update={"entries": entries}))

    def _replay(self) -> None:
        self.state = self._game.set_up(self._log.options)
        self.steps = self._answers = self._luck_used = self._news_from = 0
        self._flow = self._game.play(self.state)
        self._send(None)
        for number, entry in enumerate(standing(self._log.entries), 1):
            try:
                self._apply(self._verified(entry))
            except SideError as error:
                raise damaged(f"entry {number} of those that stand cannot be played ({error})") from None
        self._play_on()

    def _verified(self, entry: Answer) -> Answer:
        match self._now, entry:
            case Ask() as ask, Acted():
                return Acted(by=entry.by, action=ask.check(entry.action))
            case Roll(dice=dice), Rolled():
                return Rolled(by=entry.by, faces=Dice("faces", "Faces", dice).read(entry.faces))
            case Shuffle(cards=cards), Shuffled() if Counter(cards) == Counter(entry.order):
                return entry
        raise SideError(f"this {entry.type} does not fit there")

    def _play_on(self) -> None:
        while answer := self._automatic_answer():
            self._record(answer)

    def _automatic_answer(self) -> Answer | None:
        dice = self._log.options["dice"]
        match self._now:
            case Shuffle(cards=cards):
                return Shuffled(order=self._luck().sample(cards, len(cards)))
            case Roll() as throw if dice == "program" or (dice == "own" and throw.computer):
                return Rolled(by="computer", faces=self._throw(throw))
            case Ask(computer=True) as ask if self._game.policy:
                whim = Random(f"{self._log.seed} choice {self._answers}")
                return Acted(by="computer", action=ask.check(self._game.policy(self.state, ask, whim)))
        return None

    def _luck(self) -> Random:
        # Tied to the place in the game, so taking a roll back and rolling again changes nothing.
        return Random(f"{self._log.seed} luck {self._luck_used}")

    def _throw(self, throw: Roll) -> list[str]:
        luck = self._luck()
        return [luck.choice(die) for die in throw.dice]

    def _record(self, entry: Answer) -> None:
        self._log.entries.append(entry)
        self._apply(entry)

    def _apply(self, entry: Answer) -> None:
        self._answers += 1
        if is_step(entry):
            self.steps += 1
            self._news_from = len(self.state.story)
        if isinstance(entry, Acted):
            self._send(entry.action)
        else:
            self._luck_used += 1
            self._send(list(entry.faces if isinstance(entry, Rolled) else entry.order))

    def _send(self, answer: object) -> None:
        self._now: Request | Outcome
        try:
            self._now = self._flow.send(answer)
        except GameOver as end:
            self._now = end.outcome
            self.state.tell(end.outcome.text)
        else:
            if self._answers >= _MAX_ENTRIES:
                self._now = Outcome("unfinished", "The game has gone on too long, and is called off.")


def _shown(offer: Offer) -> Json:
    return {"action": {"do": offer.do, **offer.given}, "label": offer.label, "aside": offer.aside}
