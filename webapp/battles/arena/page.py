"""Renders a page of the one screen, with all that its templates expect."""

from flask import render_template
from sqlalchemy import select

from rules.house import PRESETS
from webapp import access
from webapp.battles.arena.screen import Arena
from webapp.play import starting
from webapp.play.view import BattleView
from webapp.storage import read_transaction
from webapp.storage.models import BattleRow


def latest_of(view: BattleView) -> Arena:
    """The arena that shows the turns which the last change added or mended."""
    return Arena(view, view.latest + view.mended_turns, today=view)


def replay_of(today: BattleView, number: int) -> Arena:
    """After that turn; 0 is the set-up. A turn that was taken back shows no mark."""
    then = today.until(number)
    turns = [(then if today.turn(number).step else today).turn(number)] if number else []
    return Arena(then, turns, today)


def render(template: str, arena: Arena, **shown: object) -> str:
    """Renders a template that extends battles/arena.html."""
    battle_row = arena.view.row
    rules = arena.view.record.rules if arena.view.record else battle_row.rules
    last_battle, next_battle = neighbours(battle_row)
    with read_transaction() as session:
        is_first = starting.last_played(session, before=battle_row) is None
    return render_template(
        template,
        arena=arena,
        view=arena.view,
        battle_row=battle_row,
        battle=arena.view.battle,
        sides=access.sides(),
        last_battle=last_battle,
        next_battle=next_battle,
        coached=is_first or (last_battle is None and rules == PRESETS["starter"]),
        **shown,
    )


def neighbours(battle_row: BattleRow) -> tuple[BattleRow | None, BattleRow | None]:
    """The battles before and after this one at its table, unless they are in the bin."""
    query = select(BattleRow).where(BattleRow.table_id == battle_row.table_id, BattleRow.deleted_at.is_(None))
    with read_transaction() as session:
        return (
            session.scalar(query.where(BattleRow.next_id == battle_row.id)),
            session.scalar(query.where(BattleRow.id == battle_row.next_id)) if battle_row.next_id else None,
        )
