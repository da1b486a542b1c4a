"""Export, import and CSV."""

import re
from contextlib import ExitStack
from io import BytesIO
from tempfile import TemporaryFile

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue

from webapp.access import Who
from webapp.campaigns.archive import export_campaign, import_campaign
from webapp.campaigns.spreadsheet import standings_csv
from webapp.campaigns.views import campaign_json
from webapp.listener import MAX_IMPORT_BYTES
from webapp.replies import done, page_and_api
from webapp.storage import campaigns, read_transaction, rows
from webapp.storage.models import CampaignRow

blueprint = Blueprint("files", __name__)


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/standings.csv", Who.HOST)
def standings(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
    return send_file(BytesIO(standings_csv(loaded.campaign)), "text/csv", True, _file_name(loaded.row, "csv"))


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/export", Who.HOST)
def export(campaign_id: str) -> ResponseReturnValue:
    with ExitStack() as unless_sent, read_transaction() as session:
        row, file = rows.find(session, CampaignRow, campaign_id), unless_sent.enter_context(TemporaryFile())
        export_campaign(session, row, file)
        file.seek(0)
        unless_sent.pop_all()
    return send_file(file, "application/zip", True, _file_name(row, "foldwar"))


@page_and_api(blueprint, "POST", "/campaigns/import", Who.LAPTOP)
def import_() -> ResponseReturnValue:
    request.max_content_length = MAX_IMPORT_BYTES
    upload = request.files.get("file") or abort(422, "No file came. Choose an export, as the field `file`.")
    campaign_id = import_campaign(upload.stream)
    with read_transaction() as session:
        return done(
            campaign_json(session, campaigns.find(session, campaign_id)), f"/campaigns/{campaign_id}", 201
        )


def _file_name(row: CampaignRow, extension: str) -> str:
    words = re.findall(r"\w+", row.name) or ["campaign"]
    return f"{'-'.join(words)}.{extension}"
