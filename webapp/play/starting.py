"""Starting a battle outside a campaign."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from rules.house import PRESETS, HouseRules
from rules.robot import level_of
from rules.sheet import Side
from rules.text import name_fault
from webapp.play.errors import Invalid
from webapp.play.sender import SENDER
from webapp.play.state import IS_DEMO
from webapp.storage import battles
from webapp.storage.models import BattleRow, BattleStatus

# After the colours that the pages give the two sides.
DEFAULT_NAMES = {Side.SOUTH: "Green", Side.NORTH: "Blue"}


def start_battle(
    session: Session, south: str, north: str, rules: HouseRules, *, on_screen: bool = False
) -> BattleRow:
    """Adds a battle outside any campaign. A blank name is the side's colour. Raises Invalid."""
    south, north = south.strip() or DEFAULT_NAMES[Side.SOUTH], north.strip() or DEFAULT_NAMES[Side.NORTH]
    if fault := name_fault(south) or name_fault(north):
        raise Invalid(f"That name will not do: {fault}.")
    if south.casefold() == north.casefold():
        raise Invalid("Both players have the same name. Add an initial to one of them.")
    if level_of(south):
        raise Invalid(
            f"{south} is the Robot's name, and the Robot is always the second player. Choose another."
        )
    return battles.create(session, south, north, rules, on_screen=on_screen, fair_play=SENDER.get().from_page)


def usual_rules(session: Session) -> HouseRules:
    """The rules last played here, or short ones for a first battle."""
    last = last_played(session)
    return last.rules if last else PRESETS["starter"]


def last_played(session: Session, before: BattleRow | None = None) -> BattleRow | None:
    """The latest battle that was set up. The demo does not count, as nobody drew its armies."""
    played = select(BattleRow).where(
        BattleRow.status.in_((BattleStatus.PLAYING, BattleStatus.FINISHED)),
        BattleRow.deleted_at.is_(None),
        ~IS_DEMO,
    )
    if before:
        played = played.where(BattleRow.created_at < before.created_at)
    return session.scalar(played.order_by(BattleRow.created_at.desc()).limit(1))
