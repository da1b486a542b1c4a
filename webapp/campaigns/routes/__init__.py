"""The routes between battles. Most serve a page and its JSON."""

from flask import Blueprint

from webapp.campaigns.routes import (
    bin,
    campaigns,
    card,
    files,
    ledger,
    people,
    rounds,
    season,
    sheets,
    slips,
    store,
)
from webapp.campaigns.views import by_rank

blueprint = Blueprint(
    "campaigns",
    __name__.rpartition(".")[0],
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/campaigns",
)
blueprint.add_app_template_filter(by_rank)
for _part in (bin, campaigns, card, files, ledger, people, rounds, season, sheets, slips, store):
    blueprint.register_blueprint(_part.blueprint)
