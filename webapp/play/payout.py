"""Keeps a campaign's points in step with its battles."""

from sqlalchemy.orm import Session

from webapp.storage import campaigns
from webapp.storage.models import BattleRow


def pay(session: Session, battle_row: BattleRow) -> None:
    """Makes the ledger agree with the battle, however often it is called. A deleted battle pays nothing."""
    if battle_row.campaign_id is None:
        return
    with campaigns.changing(session, battle_row.campaign_id) as loaded:
        campaign = loaded.campaign
        paid = campaign.result_of(battle_row.id)
        if not battle_row.result or battle_row.deleted_at:
            loaded.campaign = campaign.reverse(paid) if paid else campaign
        elif paid is None:
            loaded.campaign = campaign.record_result(
                (battle_row.south, battle_row.north), battle_row.winner, battle_row.id
            )
        elif campaign.results()[paid].winner != battle_row.winner:
            loaded.campaign = campaign.correct(paid, battle_row.winner)
