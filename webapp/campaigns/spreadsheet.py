"""The standings as CSV."""

import csv
import io
import re

from rules.campaign import Campaign

# Where a cell could start with = + - or @, in either width. In much of Europe, cells are split at semicolons.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def standings_csv(campaign: Campaign) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "player", "wins", "draws", "losses", "points"])
    for place, own in campaign.standings():
        writer.writerow([place, _as_text(own.name), own.wins, own.draws, own.losses, own.points])
    # Excel reads UTF-8 only if it is marked so.
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet would run a name that looks like a formula."""
    return _BEFORE_A_FORMULA.sub("'", name)
