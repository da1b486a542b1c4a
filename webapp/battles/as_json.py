"""A battle as the JSON routes give it. Clients rely on these keys: add, but never rename."""

import math
from dataclasses import asdict

from flask import url_for

from rules.battle import Battle, Soldier
from rules.sheet import Side
from webapp import access
from webapp.battles.scene import Scene, Turn
from webapp.screen.placing import view_of
from webapp.storage.models import BattleRow, Json, Status


def heading_json(row: BattleRow) -> Json:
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


def battle_json(scene: Scene) -> Json:
    row, field, news = scene.row, scene.field, scene.news
    return heading_json(row) | {
        "standing": scene.standing,
        "to_play": field.to_play if field and not field.result else None,
        "to_draw": {side: asdict(row.army(side)) for side in access.sides() if row.status == Status.SETUP},
        "placed": list(Side) if field else view_of(row).ready,
        "soldiers": [_soldier_json(field, soldier) for soldier in field.soldiers] if field else [],
        "mines": [{"id": mine.id, "side": mine.side} for mine in field.mines] if field else [],
        "forts": [
            {"id": held.fort.id, "side": held.fort.side, "life": held.life}
            for held in (field.strongholds if field else ())
        ],
        "question": _question_json(scene),
        "turns": len(scene.log),
        "latest": [turn_json(scene, turn) for turn in scene.latest],
        "messages": news.messages,
        "paperwork": news.paperwork,
    }


def turn_json(scene: Scene, turn: Turn) -> Json:
    margin_mm = turn.ruling.margin_mm if turn.ruling else math.inf
    side: Side | None = turn.step.ruling.side if turn.step else None
    photo = turn.photo and url_for("battles_api.photo", battle_id=scene.row.id, number=turn.photo.number)
    evidence = url_for("battles_api.evidence", battle_id=scene.row.id, turn=turn.number)
    return {
        "turn": turn.number,
        "do": turn.do,
        "side": side,
        "text": turn.text,
        "robot_says": turn.reason,
        "taken_back": turn.taken_back,
        "close": turn.close,
        "margin_mm": _finite(margin_mm),
        "photo": photo,
        "evidence": evidence if turn.has_evidence else None,
    }


def _soldier_json(field: Battle, soldier: Soldier) -> Json:
    return {
        "id": soldier.id,
        "side": soldier.side,
        "kind": soldier.kind.name,
        "label": soldier.label,
        "life": soldier.life,
        "full_life": field.full_life(soldier.id),
        "arm_turns": soldier.arm_turns,
        "lame": soldier.lame,
        "head": soldier.figure.head,
        "move_mm": _finite(soldier.kind.move_mm),
        "reach_mm": _finite(soldier.kind.reach_mm),
    }


def _question_json(scene: Scene) -> Json | None:
    if scene.question is None:
        return None
    return {
        "topic": scene.question.topic,
        "text": scene.question.text,
        "answers": [asdict(answer) for answer in scene.question.answers],
        "picture": url_for("battles_api.question_picture", battle_id=scene.row.id),
    }


def _finite(length_mm: float) -> float | None:
    return round(length_mm, 1) if math.isfinite(length_mm) else None
