"""The standings as CSV."""

import csv
import io

from rules.campaign import Campaign
from rules.spreadsheet import spreadsheet_text


def standings_csv(campaign: Campaign) -> bytes:
    """The standings as a CSV file, in which names stay text."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "player", "wins", "draws", "losses", "points"])
    for place, own in campaign.standings():
        writer.writerow([place, spreadsheet_text(own.name), own.wins, own.draws, own.losses, own.points])
    # Excel reads UTF-8 only if it is marked so.
    return text.getvalue().encode("utf-8-sig")
