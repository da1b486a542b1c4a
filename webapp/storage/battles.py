"""Stored battles and their records."""

from collections.abc import Collection
from datetime import datetime
from functools import lru_cache

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session, undefer

from rules.battle import Players
from rules.house import HouseRules, rules_to_table
from rules.record import Record, read_record
from rules.robot import level_of
from webapp.storage import rows
from webapp.storage.models import BattleOptions, BattleRow, BattleStatus, Tally

# A full club plays 15 battles at once.
_read_record = lru_cache(maxsize=32)(read_record)


def create(
    session: Session,
    south: str,
    north: str,
    rules: HouseRules,
    *,
    on_screen: bool = False,
    fair_play: bool = False,
) -> BattleRow:
    """Adds a battle that has no set-up yet."""
    options = BattleOptions(screen=True) if on_screen else BattleOptions()
    if fair_play:
        options["fair_play"] = True
    row = BattleRow(south=south, north=north, rules_table=rules_to_table(rules), options=options)
    return rows.add(session, row)


def record_of(battle_row: BattleRow) -> Record | None:
    """None before the set-up."""
    return _read_record(battle_row.record_json) if battle_row.record_json else None


def table_of(session: Session, battle_id: str) -> str | None:
    """The table at which a battle is played, which is what a phone's key names."""
    return session.scalar(select(BattleRow.table_id).where(BattleRow.id == battle_id))


def has_robot(session: Session, battle_id: str) -> bool:
    """Whether the Robot plays in this battle."""
    return bool(level_of(session.scalar(select(BattleRow.north).where(BattleRow.id == battle_id)) or ""))


def latest_at_table(session: Session, table_id: str) -> BattleRow | None:
    """The newest battle at a table that is not in the bin."""
    query = select(BattleRow).filter_by(table_id=table_id, deleted_at=None)
    return session.scalar(query.order_by(BattleRow.created_at.desc()).limit(1))


def unfinished(session: Session, campaign_id: str) -> list[BattleRow]:
    """A campaign's open battles, the oldest first."""
    query = _in(campaign_id).where(BattleRow.status != BattleStatus.FINISHED)
    return list(session.scalars(query.order_by(BattleRow.created_at)))


def unfinished_between(session: Session, campaign_id: str, players: Collection[str]) -> BattleRow | None:
    """The battle that these two have open in a campaign, if any."""
    between = BattleRow.south.in_(players) & BattleRow.north.in_(players)
    query = _in(campaign_id).where(BattleRow.status != BattleStatus.FINISHED, between)
    return session.scalar(query.order_by(BattleRow.created_at).limit(1))


def recorded(session: Session, campaign_id: str, limit: int) -> list[BattleRow]:
    """Those that are past their set-up, the latest first."""
    query = _in(campaign_id).where(BattleRow.record_json.is_not(None))
    return list(session.scalars(query.order_by(BattleRow.created_at.desc()).limit(limit)))


def all_in(session: Session, campaign_id: str) -> list[BattleRow]:
    """Those in the bin too."""
    return list(
        session.scalars(select(BattleRow).filter_by(campaign_id=campaign_id).order_by(BattleRow.created_at))
    )


def played_by(session: Session, campaign_id: str, player: str | None) -> list[BattleRow]:
    """One player's, or all. With the bin's, and those at the same table before there was a campaign."""
    own = all_in(session, campaign_id)
    tables = {row.table_id for row in own}
    earlier = [row for row in outside_campaigns(session) if row.table_id in tables]
    return [row for row in (*own, *earlier) if player in (None, row.south, row.north)]


def standing_among(session: Session, campaign_id: str, battle_ids: Collection[str]) -> list[BattleRow]:
    """Those of these that are not in the bin, with their records."""
    query = _in(campaign_id).where(BattleRow.id.in_(battle_ids)).options(undefer(BattleRow.record_json))
    return list(session.scalars(query))


def tallies(session: Session, campaign_id: str) -> list[tuple[str, Players, Tally]]:
    """The id, players and tally of each that is not in the bin. Whole rows take several times as long."""
    query = _in(campaign_id).with_only_columns(
        BattleRow.id, BattleRow.north, BattleRow.south, BattleRow.tally
    )
    return [(row.id, Players(row.north, row.south), row.tally) for row in session.execute(query)]


def outside_campaigns(session: Session) -> list[BattleRow]:
    """Those in the bin too."""
    return list(session.scalars(select(BattleRow).filter_by(campaign_id=None)))


def unlink(session: Session, battle_row: BattleRow) -> None:
    """Leaves the battle before it with no rematch, so that another can be started."""
    session.execute(
        update(BattleRow).filter_by(table_id=battle_row.table_id, next_id=battle_row.id).values(next_id=None)
    )


def relink(session: Session, battle_row: BattleRow) -> None:
    """Makes it the rematch of the battle before it at its table again, unless that has another by now."""
    earlier = select(BattleRow).filter_by(table_id=battle_row.table_id, deleted_at=None)
    earlier = earlier.where(BattleRow.created_at < battle_row.created_at)
    before = session.scalar(earlier.order_by(BattleRow.created_at.desc()).limit(1))
    if before and before.next_id is None:
        before.next_id = battle_row.id


def redate_deletion(session: Session, campaign_id: str, old: datetime | None, new: datetime | None) -> None:
    """Moves into or out of the bin those battles of a campaign whose time of deletion is `old`."""
    session.execute(
        update(BattleRow).filter_by(campaign_id=campaign_id, deleted_at=old).values(deleted_at=new)
    )


def _in(campaign_id: str) -> Select[BattleRow]:
    return select(BattleRow).filter_by(campaign_id=campaign_id, deleted_at=None)
