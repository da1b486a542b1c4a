"""Shopping slips: the children fill them in at their tables, and the teacher enters them all at once."""

from collections.abc import Mapping

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import LedgerError
from rules.house import Army
from webapp.campaigns import rounds, store
from webapp.storage import battles
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleStatus, Json


def slips_json(session: Session, loaded: LoadedCampaign) -> list[Json]:
    """A slip for each player of the round who has yet to fight, or else for everyone who is here."""
    store.require_store(loaded)
    campaign, slips = loaded.campaign, []
    numbers = {account.name: number for number, account in enumerate(campaign.accounts, 1)}
    here = {player: None for player in loaded.members if player not in loaded.row.season.away}
    for player, opponent in (_opponents(loaded) or here).items():
        battle_row = opponent and battles.unfinished_between(session, loaded.row.id, (player, opponent))
        battle_id = battle_row.id if battle_row else ""
        slips.append(
            {
                "player": player,
                "number": numbers[player],
                "opponent": opponent,
                "points": campaign.with_refund(player, battle_id).account(player).points,
                "bought": any(bought.player == player for bought in campaign.bought_for(battle_id).values()),
                "started": bool(battle_row and battle_row.status != BattleStatus.SHOPPING),
            }
        )
    return slips


def enter(session: Session, loaded: LoadedCampaign, armies: Mapping[str, Army]) -> None:
    """Buys each army for its player's fixture, in place of any that they had bought for it."""
    store.require_store(loaded)
    opponents = _opponents(loaded)
    for player in armies:
        if loaded.campaign.account(player).name not in opponents:
            abort(409, f"{player} has no battle to fight in this round. Draw the round first.")
    for fixture in rounds.still_to_play(loaded):
        for player in filter(armies.__contains__, fixture.players):
            battle_row = store.open_battle(session, loaded, *fixture.players)
            if battle_row.status != BattleStatus.SHOPPING:
                abort(409, f"{player}'s battle has started, so that army stands. Clear their line.")
            try:
                store.buy_in(loaded, battle_row, battle_row.side_of(player), armies[player])
            except LedgerError as error:
                raise LedgerError(error.reason, f"{player}: {error}") from None
            battle_row.touch()


def _opponents(loaded: LoadedCampaign) -> dict[str, str]:
    pairs = [fixture.players for fixture in rounds.still_to_play(loaded)]
    return {player: pair[player == pair[0]] for pair in pairs for player in pair}
