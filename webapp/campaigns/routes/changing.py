"""What the routes that change a campaign share."""

from collections.abc import Callable

from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from webapp.campaigns.views import campaign_json
from webapp.replies import done
from webapp.storage import campaigns, erase_transaction, write_transaction
from webapp.storage.campaigns import LoadedCampaign

Change = Callable[[Session, LoadedCampaign], object]


def change_campaign(
    campaign_id: str, change: Change, *, then: str = "", status: int = 201, erases: bool = False
) -> ResponseReturnValue:
    """Makes the change, and answers with the campaign, or leads to that one of its pages."""
    with erase_transaction() if erases else write_transaction() as session:
        with campaigns.changing(session, campaign_id) as loaded:
            change(session, loaded)
        body = campaign_json(session, loaded)
    return done(body, f"/campaigns/{campaign_id}{then}", status)
