"""The Robot as a member of a campaign. It is never paired, but plays whoever would sit out."""

from sqlalchemy.orm import Session

from rules.robot import Level
from webapp.campaigns import store
from webapp.storage.campaigns import Held
from webapp.storage.models import BattleRow


def open_battle(session: Session, held: Held, player: str, level: Level, *, on_screen: bool) -> BattleRow:
    """Each level joins for its first battle, and from then on keeps its points like anyone else."""
    if all(account.name != level.player for account in held.campaign.accounts):
        held.campaign = held.campaign.join(level.player)
    return store.open_battle(session, held, player, level.player, on_screen=on_screen)
