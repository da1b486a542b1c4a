"""The standings as CSV."""

import csv
import io
import unicodedata

from rules.campaign import Campaign

_FORMULA_STARTS = ("=", "+", "-", "@")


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
    return f"'{name}" if unicodedata.normalize("NFKC", name).lstrip().startswith(_FORMULA_STARTS) else name
