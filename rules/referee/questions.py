"""Questions are values. The referee is a pure function of a reading and the answers given so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from rules.sheet import Point

T = TypeVar("T")


class Topic(StrEnum):
    """Codes for programs: add, but never rename."""

    PIECE = "piece"
    KIND = "kind"
    LIFE = "life"
    MIDWAY = "midway"
    SETUP = "setup"
    HALF = "half"
    MARK = "mark"
    NOTE = "note"
    MOVER = "mover"
    FALLEN = "fallen"
    PASSED = "passed"
    ORDER = "order"
    ATTACKER = "attacker"
    BASE = "base"
    ILLEGAL = "illegal"
    LIVES = "lives"


@dataclass(frozen=True)
class Answer:
    key: str
    label: str


@dataclass(frozen=True)
class Region:
    """A square of the sheet as drawn."""

    centre: Point
    side_mm: float = 60.0
    ringed_mm: float = 13.0  # the radius of a ring that points out its middle


@dataclass(frozen=True)
class Question:
    topic: Topic
    text: str
    answers: tuple[Answer, ...]  # likeliest first
    region: Region | None = None  # None is the whole sheet


class BadAnswer(ValueError):
    pass


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Dialogue:
    """Hands out the answers given so far, in order."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self.asked: list[Question] = []

    @property
    def unused_answers(self) -> Sequence[str]:
        return self._keys[len(self.asked) :]

    def ask(self, topic: Topic, text: str, answers: dict[str, str], region: Region | None = None) -> str:
        question = Question(topic, text, tuple(Answer(*each) for each in answers.items()), region)
        if len(self.asked) == len(self._keys):
            raise _Unanswered(question)
        key = self._keys[len(self.asked)]
        if key not in answers:
            raise BadAnswer(f"That is not one of the answers. Choose from {', '.join(answers)}.")
        self.asked.append(question)
        return key

    def confirm(self, topic: Topic, text: str, likely: bool, region: Region | None = None) -> bool:
        answers = {"yes": "Yes", "no": "No"} if likely else {"no": "No", "yes": "Yes"}
        return self.ask(topic, text, answers, region) == "yes"


def run_until_question(work: Callable[[Dialogue], T], keys: Sequence[str]) -> T | Question:
    """What the work comes to with these answers, or the next question that it has."""
    try:
        return work(Dialogue(keys))
    except _Unanswered as unanswered:
        return unanswered.question


def answer_all(step: Callable[[Sequence[str]], T | Question], answer: Callable[[Question], str]) -> T:
    """Puts each question to `answer` until there are none left."""
    keys: list[str] = []
    while isinstance(outcome := step(keys), Question):
        keys.append(answer(outcome))
    return outcome


def likeliest(question: Question) -> str:
    return question.answers[0].key
