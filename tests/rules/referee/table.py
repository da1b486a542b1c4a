"""A small battle and readings of it, with no pixels."""

from dataclasses import replace

from rules.battle import Setup, SoldierSetup
from rules.house import CLASSIC
from rules.record import Record
from rules.referee.observed import Change, SeenMark, SeenPiece, SeenSheet
from rules.referee.questions import Question, answer_all, likeliest
from rules.referee.turns import referee
from rules.sheet import Arrow, Cross, Figure, Mine, Side

OUTLINE = ((-105.0, -148.0), (105.0, -148.0), (105.0, 148.0), (-105.0, 148.0))
RULES = replace(CLASSIC, soldiers=("knight", "archer"))


def figure(name, x, y):
    """His feet point away from the crease."""
    down = 1 if y > 0 else -1
    body = (((x, y + 10 * down), (x, y + 30 * down)),)
    arms = (((x - 12, y + 20 * down), (x + 12, y + 20 * down)),)
    legs = (((x - 8, y + 42 * down), (x, y + 30 * down), (x + 8, y + 42 * down)),)
    return Figure(name, (x, y), 10.0, body, arms, legs)


def soldier(name, x, y, letter="K", life=5, **doubts):
    sure = {"confidence": 1.0, "letter_confidence": float(bool(letter)), "life_confidence": 1.0}
    return SeenPiece(figure(name, x, y), letter=letter, life=life, **(sure | doubts))


def mine(name, x, y):
    return SeenPiece(Mine(name, (x, y)), 1.0)


def cross(x, y, confidence=1.0):
    return SeenMark(Cross((x, y)), confidence)


def arrow(archer, *dashes, confidence=1.0):
    return SeenMark(Arrow(dashes, archer), confidence)


def sheet(*pieces, marks=()):
    return SeenSheet(OUTLINE, pieces, tuple(marks), 0.8)


def battle(*others, first=Side.SOUTH, mines=(), forts=(), **lives):
    """A Knight and an Archer a side, face to face."""
    places = {"sk": (-50, 50), "sa": (60, 60), "nk": (-40, -60), "na": (50, -80)}
    kinds = {"k": "knight", "a": "archer"}
    recruits = [
        SoldierSetup(figure(name, *at), kinds[name[1]], lives.get(name)) for name, at in places.items()
    ]
    return Record.begin(Setup(OUTLINE, (*recruits, *others), mines, forts, first), RULES)


def seen(*marks, drawn=(), **more):
    return Change(marks=marks, drawn=tuple(drawn), error_mm=0.8, **more)


def assumed(record, change):
    return answer_all(lambda answers: referee(record, change, answers), likeliest)


def asked(outcome, topic):
    """The keys of a question's answers, likeliest first."""
    assert isinstance(outcome, Question)
    assert outcome.topic == topic
    return [answer.key for answer in outcome.answers]


def done(outcome):
    return [(step.action.do, getattr(step.action, "by", None)) for step in outcome.record.steps]


TWO_KNIGHTS = """{"format": 1, "sheet": [[-100, -140], [100, -140], [100, 140], [-100, 140]], "soldiers": [
    {"id": "s", "kind": "knight", "head": [0, 60]}, {"id": "n", "kind": "knight", "head": [30, -60]}]}"""
