"""Questions are values. The referee is a pure function of a reading and the answers given so far."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from rules.sheet import Point

T = TypeVar("T")


class Topic(StrEnum):
    """What a question is about. The codes are public."""

    PIECE = "piece"
    KIND = "kind"
    KINDS = "kinds"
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
    RETAKE = "retake"


@dataclass(frozen=True)
class Answer:
    """One choice: a `key` for programs, and a `label` for people."""

    key: str
    label: str


@dataclass(frozen=True)
class Region:
    """A square of the sheet as drawn."""

    centre: Point
    side_mm: float = 60.0
    ringed_mm: float = 13.0  # the radius of a ring that points out its middle


@dataclass(frozen=True)
class Head:
    """A soldier whose kind is in doubt, with the likeliest."""

    id: str
    at: Point
    kind: str


@dataclass(frozen=True)
class Question:
    """What the referee asks. One with `lives` or `heads` also takes corrections: see `ask_corrections`."""

    topic: Topic
    text: str
    answers: tuple[Answer, ...]  # likeliest first
    region: Region | None = None  # None is the whole sheet
    lives: tuple[tuple[str, int], ...] = ()  # by soldier's id, as counted
    heads: tuple[Head, ...] = ()


class BadAnswer(ValueError):
    """An answer that the question does not offer."""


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
        """The key that was chosen among `answers`, which maps keys to labels, likeliest first."""
        key = self._next_key(Question(topic, text, as_answers(answers), region))
        if key not in answers:
            raise BadAnswer(f"That is not one of the answers. Choose from {', '.join(answers)}.")
        return key

    def ask_corrections(
        self, question: Question, allowed: Mapping[str, Collection[str]]
    ) -> dict[str, str] | None:
        """Has several values checked at once, and gives those that were changed, by id.

        The answer is "yes" if all are right, "no" (None) to be asked about each, or the topic and the
        changes, such as "lives:s1=2,n3=0". `allowed` holds the values that each id can have.
        """
        key = self._next_key(question)
        if key in ("yes", "no"):
            return {} if key == "yes" else None
        topic, _, listed = key.partition(":")
        changes = dict(change.partition("=")[::2] for change in listed.split(",") if change)
        if topic != question.topic or any(new not in allowed.get(name, ()) for name, new in changes.items()):
            name, values = next(iter(allowed.items()))
            example = f"{question.topic}:{name}={next(iter(values))}"
            raise BadAnswer(f"That is not one of the answers. Choose yes, no, or changes such as {example}.")
        return changes

    def confirm(self, topic: Topic, text: str, likely: bool, region: Region | None = None) -> bool:
        answers = {"yes": "Yes", "no": "No"} if likely else {"no": "No", "yes": "Yes"}
        return self.ask(topic, text, answers, region) == "yes"

    def _next_key(self, question: Question) -> str:
        if len(self.asked) == len(self._keys):
            raise _Unanswered(question)
        self.asked.append(question)
        return self._keys[len(self.asked) - 1]


def as_answers(labels: Mapping[str, str]) -> tuple[Answer, ...]:
    """An answer for each key and its label, in order."""
    return tuple(Answer(key, label) for key, label in labels.items())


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
    """The key of the likeliest answer."""
    return question.answers[0].key
