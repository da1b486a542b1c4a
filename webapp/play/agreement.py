"""Answering what a seat has asked for, and asking for a rematch."""

from dataclasses import replace

from webapp.play.errors import AwaitsAgreement, Conflict
from webapp.play.proposal import Proposal
from webapp.play.saving import save_battle, write_battle
from webapp.play.sender import SENDER, Party
from webapp.play.state import Author, Favour, Request
from webapp.play.stored import StoredBattle


def waiting_request(stored: StoredBattle) -> Request:
    """The request that awaits a yes or a no. Raises Conflict if none does."""
    if stored.request is None or stored.request.refused:
        raise Conflict("Nothing is waiting for a yes or a no. Play on.")
    return stored.request


def agree(stored: StoredBattle, party: Party) -> None:
    """Makes the change that was asked for. The caller checks that `party` is not the one who asked."""
    author, proposal = Author(Party(waiting_request(stored).by.value), party), Proposal.waiting_in(stored)
    save_battle(proposal.applied_to(stored), proposal.messages, author=author)


def refuse(stored: StoredBattle, party: Party) -> None:
    """Turns the request down. From the seat that made it, that withdraws it."""
    request = waiting_request(stored)
    refused = Request(request.by, request.favour, stored.row.version + 1, refused=True)
    _write_request(stored, None if party.seat is request.by else refused)


def require_rematch_agreed(battle_id: str) -> None:
    """Raises AwaitsAgreement if one seat alone wants a rematch in a campaign, where it spends points."""
    party, stored = SENDER.get().party, StoredBattle.load(battle_id)
    row, request, seat = stored.row, stored.request, party.seat if party else None
    if seat is None or not (row.campaign_id and row.result) or row.next_id or row.robot:
        return
    if request and request.asks(seat.enemy, Favour.REMATCH):
        return
    details = ("You each buy the same army again, with your points.",) if row.rules.allowance else ()
    _write_request(stored, Request(seat, Favour.REMATCH, row.version + 1, details))
    raise AwaitsAgreement(battle_id)


def _write_request(stored: StoredBattle, request: Request | None) -> None:
    write_battle(stored, replace(stored, state=replace(stored.state, request=request)))
