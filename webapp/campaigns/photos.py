"""Dropping a campaign's photos."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from webapp.play import erasing
from webapp.storage import battles, sheets
from webapp.storage.models import BattleRow, SheetRow


@dataclass(frozen=True)
class Photos:
    """The photos of some battles, and of some sheets from the pile."""

    battles: list[BattleRow]
    sheets: list[SheetRow]

    @classmethod
    def of(cls, session: Session, campaign_id: str, player: str | None = None) -> "Photos":
        """All the campaign's, or one player's. A sheet that has no pair yet may be theirs."""
        theirs = [
            sheet
            for sheet in sheets.all_in(session, campaign_id)
            if player is None or sheet.match is None or player in sheet.match.players
        ]
        return cls(battles.played_by(session, campaign_id, player), theirs)

    def drop(self, session: Session) -> None:
        """Drops them in the transaction that they were found in."""
        for battle_row in self.battles:
            erasing.drop_photos(session, battle_row)
        for sheet in self.sheets:
            sheet.drop_picture()
