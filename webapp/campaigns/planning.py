"""Changing a campaign in a way that takes some thought, with the write lock free meanwhile."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy.orm import Session

from webapp.storage import Stale, campaigns, read_transaction, rows, write_transaction
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import CampaignRow

# A plan takes a fraction of a second, and even a full club changes its campaign far less often.
_MOST_TRIES = 10

_Plan = TypeVar("_Plan")
_Answer = TypeVar("_Answer")


def plan_then_change(
    campaign_id: str,
    plan: Callable[[Session, LoadedCampaign], _Plan],
    change: Callable[[Session, LoadedCampaign, _Plan], _Answer],
) -> _Answer:
    """Calls `plan`, which only reads, and then `change` with the plan. Returns what that returns.

    If the campaign has changed between the two, the plan is made again.
    """
    for _ in range(_MOST_TRIES):
        with read_transaction() as session:
            seen = campaigns.find(session, campaign_id)
            planned = plan(session, seen)
        with write_transaction() as session:
            if rows.find(session, CampaignRow, campaign_id).version == seen.row.version:
                with campaigns.changing(session, campaign_id) as loaded:
                    return change(session, loaded, planned)
    raise Stale("campaign")
