"""Starting a campaign, and naming it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import Campaign
from rules.campaign.season import Season
from rules.campaign.store import require_playable
from rules.house import HouseRules
from rules.text import MAX_NAME_LENGTH, name_fault
from webapp.storage import campaigns, rows
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import CampaignRow


def create(
    session: Session, name: str, rules: HouseRules, players: Sequence[str], *, has_store: bool
) -> LoadedCampaign:
    """A league, which has no store, pays no points."""
    _require_name(name)
    if has_store:
        require_playable(rules)
    campaign = Campaign.begin(rules if has_store else replace(rules, allowance=0, victor_bonus=0), players)
    row = campaigns.create(session, name, campaign)
    row.season = Season(has_store=has_store)
    return LoadedCampaign(row, campaign)


def rename(loaded: LoadedCampaign, name: str) -> None:
    """Gives the campaign another name."""
    _require_name(name)
    loaded.row.name = name


def distinct_name(session: Session, name: str) -> str:
    """The name, or such as "Club (2)" if a campaign has it already."""
    taken = {row.name for row in rows.latest(session, CampaignRow)}
    numbered = (f"{name[: MAX_NAME_LENGTH - len(f' ({n})')]} ({n})" for n in count(2))
    return name if name not in taken else next(other for other in numbered if other not in taken)


def _require_name(name: str) -> None:
    if fault := name_fault(name):
        abort(422, f"The campaign needs another name: {fault}.")
