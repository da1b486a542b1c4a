"""A photo's turns as JSON, laid back on that photo."""

from dataclasses import asdict
from typing import Any

from rules.battle import Battle, Move, Throw
from rules.record import story
from rules.referee.decision import Decision, InkedTurn
from vision.page import Page
from vision.report.scoring import mark_result, to_photo_px


def outcome_json(outcome: Decision, page: Page) -> dict[str, Any]:
    """A photo's last turn; those of forgotten photos are under `earlier`."""
    *earlier, last = [_turn_json(outcome, turn, page) for turn in outcome.turns] or [
        {"action": "none", "sure": not outcome.asked}
    ]
    return last | {
        "status": outcome.status,
        "earlier": earlier,
        "messages": outcome.messages,
        "refused": [{"reason": each.reason, "message": each.message} for each in outcome.refusals],
        "questions": [asdict(question) for question in outcome.asked],
    }


def soldiers_json(battle: Battle, page: Page) -> list[dict[str, Any]]:
    return [
        {
            "px": to_photo_px(page, [soldier.figure.head])[0],
            "life": soldier.life,
            "id": soldier.id,
            "side": soldier.side,
            "kind": soldier.kind.name,
        }
        for soldier in battle.soldiers
        if soldier.life
    ]


def _turn_json(outcome: Decision, turn: InkedTurn, page: Page) -> dict[str, Any]:
    assert outcome.record
    step, sure = turn.step, not outcome.asked
    fields: dict[str, Any] = {
        "action": step.action.do,
        "by": getattr(step.action, "by", None),
        "side": step.ruling.side,
    }
    if turn.ruling:
        names = {name: step.before.name_of(name) for name in step.before.pieces_by_id()}
        fields |= asdict(mark_result(page, turn.ruling, names))
        sure &= turn.ruling.sure
    elif isinstance(step.action, Move):
        fields["to_px"] = to_photo_px(page, [step.action.to])[0]
    elif isinstance(step.action, Throw):
        fields["px"] = to_photo_px(page, [step.action.at])[0]
    return fields | {"sure": sure, "text": " ".join(story(outcome.record)[step.turn - 1])}
