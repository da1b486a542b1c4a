"""Drawing a campaign's rounds, taking them back, and opening their battles."""

from collections.abc import Collection
from dataclasses import replace

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign.knock_out import knock_out_round, knocked_out, still_in
from rules.campaign.pairings import next_round
from rules.campaign.rounds import Fixture, Round
from rules.robot import level_of
from webapp.campaigns import store
from webapp.storage import Stale, battles
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, BattleStatus


def set_away(loaded: LoadedCampaign, players: Collection[str]) -> None:
    """Marks those players as away, and everyone else as here."""
    loaded.row.season = replace(loaded.row.season, away=_members_among(loaded, players))


def require_next(loaded: LoadedCampaign, number: int | None) -> None:
    """Refuses a double tap: a request for a round that is not the next."""
    if number not in (None, len(loaded.row.rounds) + 1):
        raise Stale("campaign")
    store.require_open_season(loaded)


def pair_up(loaded: LoadedCampaign, absent: Collection[str] | None) -> Round:
    """The next round of the league, or of the knock-out once that has begun. It changes nothing.

    `absent`, if given, stands in for the list of those who are away.
    """
    if loaded.in_knock_out:
        return knock_out_round(loaded.campaign, _through(loaded))
    away_before = loaded.row.season.away
    away = _members_among(loaded, away_before if absent is None else absent)
    # The Robot is never paired: it only takes the odd seat.
    members = tuple(account for account in loaded.campaign.accounts if account.name in loaded.members)
    drawn = next_round(replace(loaded.campaign, accounts=members), loaded.row.rounds, away)
    return replace(drawn, marked_away=tuple(player for player in away if player not in away_before))


def add(loaded: LoadedCampaign, drawn: Round) -> None:
    """Makes it the latest round. Whoever a round of the league leaves out is away from then on."""
    if not drawn.seeds:
        set_away(loaded, set(loaded.members) - drawn.players)
    loaded.row.rounds, loaded.row.clock = (*loaded.row.rounds, drawn), None


def start_knock_out(loaded: LoadedCampaign, players: int | None) -> None:
    """Ends the league with a knock-out of that many of the best who are here, or of them all."""
    store.require_open_season(loaded)
    if loaded.in_knock_out:
        abort(409, "The knock-out has begun. Draw its next round, or undo it to start again.")
    here = set(loaded.members) - set(loaded.row.season.away)
    seeds = [rank.player for rank in loaded.ranks() if rank.player in here]
    add(loaded, knock_out_round(loaded.campaign, seeds[:players]))


def undo(session: Session, loaded: LoadedCampaign, number: int) -> None:
    """Takes back the latest round, so that it can be drawn again. Battles that have started go on."""
    store.require_open_season(loaded)
    if number != len(loaded.row.rounds) or not number:
        abort(409, "Only the latest round can be undone. Look at the campaign again.")
    if any(fixture.result and not level_of(fixture.players[1]) for fixture in loaded.latest_fixtures()):
        abort(409, "This round has results, so it cannot be undone. Draw the next round instead.")
    for fixture in loaded.latest_fixtures():
        battle_row = battles.unfinished_between(session, loaded.row.id, fixture.players)
        if battle_row and battle_row.status == BattleStatus.SHOPPING:
            store.discard(session, loaded, battle_row)
    set_away(loaded, set(loaded.row.season.away) - set(loaded.row.rounds[-1].marked_away))
    loaded.row.rounds = loaded.row.rounds[:-1]


def open_battles(session: Session, loaded: LoadedCampaign) -> list[BattleRow]:
    """A battle for each pair of the latest round that has not played yet."""
    return [store.open_battle(session, loaded, *fixture.players) for fixture in still_to_play(loaded)]


def still_to_play(loaded: LoadedCampaign) -> list[Fixture]:
    """The latest round's fixtures that have no result, but for those of players who have retired."""
    retired = set(loaded.row.season.retired)
    unplayed = (fixture for fixture in loaded.latest_fixtures() if not fixture.result)
    return [fixture for fixture in unplayed if retired.isdisjoint(fixture.players)]


def is_decided(loaded: LoadedCampaign) -> bool:
    """Whether a knock-out has its winner."""
    retired = loaded.row.season.retired
    return loaded.in_knock_out and len(still_in(loaded.campaign, loaded.row.rounds, retired)) == 1


def _through(loaded: LoadedCampaign) -> list[str]:
    retired = loaded.row.season.retired
    for fixture in loaded.latest_fixtures():
        if knocked_out(fixture, retired) is None:
            pair = " and ".join(fixture.players)
            abort(409, f"{pair} have no result yet, so nobody has gone through. Enter it first.")
    if is_decided(loaded):
        abort(409, "The final has been played. End the season, and print the awards.")
    return still_in(loaded.campaign, loaded.row.rounds, retired)


def _members_among(loaded: LoadedCampaign, players: Collection[str]) -> tuple[str, ...]:
    named = {loaded.campaign.account(player).name for player in players if not level_of(player)}
    return tuple(player for player in loaded.members if player in named)
