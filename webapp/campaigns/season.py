"""The end of a season: its order, its podium and its awards."""

from dataclasses import asdict, replace

from sqlalchemy.orm import Session

from rules.campaign.awards import awards
from webapp.campaigns import pile, rounds
from webapp.campaigns.statistics import aims_by_player, counted_sheets
from webapp.campaigns.views import by_rank, rounds_json, standings_json
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import Json

_PODIUM_PLACES = 3


def set_ended(loaded: LoadedCampaign, ended: bool) -> None:
    """Ends the season or opens it again, and clears the round's clock."""
    loaded.row.season, loaded.row.clock = replace(loaded.row.season, ended=ended), None


def season_json(loaded: LoadedCampaign) -> Json:
    """The season as it stands. Nobody is on the podium who has neither won nor drawn."""
    ranking = [own for own in by_rank(standings_json(loaded)) if own["rank"]]
    return {
        "ended": loaded.row.season.ended,
        "ranking": ranking,
        "podium": [own for own in ranking if own["rank"] <= _PODIUM_PLACES and own["wins"] + own["draws"]],
        "knock_out": [drawn for drawn in rounds_json(loaded) if drawn["stage"]],
        "decided": rounds.is_decided(loaded),
        "unplayed": len(rounds.still_to_play(loaded)),
    }


def awards_json(session: Session, loaded: LoadedCampaign) -> list[Json]:
    """An award for each child, with the picture of a sheet of theirs: the last that they won, if any."""
    given = awards(
        loaded.campaign, loaded.ranks(), aims_by_player(session, loaded), loaded.row.season.forgotten
    )
    pictured = [(sheet, result) for sheet, result in counted_sheets(session, loaded) if sheet.has_picture]
    fought_on = {player: sheet for sheet, result in pictured for player in result.players}
    won_on = {result.winner: sheet for sheet, result in pictured if result.winner}
    pictures = {player: pile.picture_path(sheet) for player, sheet in (fought_on | won_on).items()}
    return [
        {key: own[key] for key in ("name", "rank", "wins", "draws", "losses")}
        | asdict(given[own["name"]])
        | {"picture": pictures.get(own["name"])}
        for own in by_rank(standings_json(loaded))
        if own["name"] in given
    ]
