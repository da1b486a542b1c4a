"""A battle as the JSON routes give it."""

import math
from dataclasses import asdict

from flask import url_for

from rules.battle import Battle, Soldier
from rules.sheet import Side
from webapp import access
from webapp.play.corrections import to_undo
from webapp.play.placing import view_of
from webapp.play.view import BattleView, LogLine
from webapp.storage.models import BattleRow, BattleStatus, Json


def battle_heading_json(row: BattleRow) -> Json:
    """The keys of a battle that a list shows."""
    return {
        "id": row.id,
        "version": row.version,
        "status": row.status,
        "players": {"south": row.south, "north": row.north},
        "result": row.result,
        "campaign": row.campaign_id,
        "next": row.next_id,
        "robot": row.robot,
        "screen": row.on_screen,
    }


def battle_json(view: BattleView) -> Json:
    """A whole battle, as far as the sender may see it."""
    row, battle, news = view.row, view.battle, view.news
    return battle_heading_json(row) | {
        "standing": view.status_text,
        "to_play": battle.to_play if battle and not battle.result else None,
        "to_draw": {
            side: asdict(row.army(side)) for side in access.sides() if row.status == BattleStatus.SETUP
        },
        "placed": list(Side) if battle else view_of(view, access.sides()).ready,
        "soldiers": [_soldier_json(battle, soldier) for soldier in battle.soldiers] if battle else [],
        "mines": [{"id": mine.id, "side": mine.side} for mine in battle.mines] if battle else [],
        "forts": [
            {"id": fort_state.fort.id, "side": fort_state.fort.side, "life": fort_state.life}
            for fort_state in (battle.forts if battle else ())
        ],
        "question": _question_json(view),
        "request": _request_json(view),
        "turns": len(view.log),
        "latest": [turn_json(view, turn) for turn in view.latest],
        "messages": news.messages,
        "paperwork": news.paperwork,
        "undo": correction.kind if (correction := to_undo(view)) else None,
    }


def turn_json(view: BattleView, turn: LogLine) -> Json:
    """One line of the log, with the addresses of its pictures."""
    margin_mm = turn.ruling.margin_mm if turn.ruling else math.inf
    side: Side | None = turn.step.ruling.side if turn.step else None
    photo = turn.photo and url_for("battles_api.photo", battle_id=view.row.id, number=turn.photo.number)
    evidence = url_for("battles_api.evidence", battle_id=view.row.id, turn=turn.number)
    author = view.state.authors.get(turn.number)
    return {
        "turn": turn.number,
        "do": turn.do,
        "side": side,
        "text": turn.text,
        "sent_by": author.by if author else None,
        "agreed_by": author.agreed_by if author else None,
        "robot_says": turn.reason,
        "taken_back": turn.taken_back,
        "close": turn.close,
        "margin_mm": _finite(margin_mm),
        "photo": photo,
        "evidence": evidence if turn.has_evidence else None,
    }


def _soldier_json(battle: Battle, soldier: Soldier) -> Json:
    return {
        "id": soldier.id,
        "side": soldier.side,
        "kind": soldier.kind.name,
        "label": soldier.label,
        "life": soldier.life,
        "full_life": battle.full_life(soldier.id),
        "arm_turns": soldier.arm_turns,
        "lame": soldier.lame,
        "head": soldier.figure.head,
        "move_mm": _finite(soldier.kind.move_mm),
        "reach_mm": _finite(soldier.kind.reach_mm),
    }


def _question_json(view: BattleView) -> Json | None:
    if view.question is None:
        return None
    return {
        "topic": view.question.topic,
        "text": view.question.text,
        "answers": [asdict(answer) for answer in view.question.answers],
        "lives": dict(view.question.lives),
        "heads": [asdict(head) for head in view.question.heads],
        "picture": url_for("battles_api.question_picture", battle_id=view.row.id),
    }


def _request_json(view: BattleView) -> Json | None:
    if (request := view.request) is None:
        return None
    return {
        "by": request.by,
        "topic": request.favour,
        "text": view.request_text,
        "details": request.details,
        "refused": request.refused,
    }


def _finite(length_mm: float) -> float | None:
    return round(length_mm, 1) if math.isfinite(length_mm) else None
