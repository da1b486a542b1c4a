"""Writing an export."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from sqlalchemy.orm import Session

from webapp.campaigns.archive import layout
from webapp.storage import attachments, battles, campaigns, sheets
from webapp.storage.models import CampaignRow


def export_campaign(session: Session, row: CampaignRow, file: IO[bytes]) -> None:
    """Battles in the bin go too. The PIN and the phones' keys belong to the laptop, and do not."""
    fought = battles.all_in(session, row.id)
    own = {name: getattr(row, name) for name in layout.Manifest.model_fields if hasattr(row, name)}
    ledger, ids = campaigns.ledger_rows(session, row.id), [battle_row.id for battle_row in fought]
    kept = sheets.all_in(session, row.id)
    manifest = layout.Manifest.model_validate(
        own | {"format": layout.FORMAT, "ledger": ledger, "battles": ids, "sheets": kept}
    )
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(layout.MANIFEST, manifest.model_dump_json())
        for battle_row in fought:
            archive.writestr(
                layout.battle_path(battle_row.id),
                layout.StoredBattle.model_validate(battle_row).model_dump_json(),
            )
            if battle_row.record_json:
                archive.writestr(layout.record_path(battle_row.id), battle_row.record_json)
            for name in attachments.names(session, battle_row.id):
                path = f"{layout.attachments_folder(battle_row.id)}/{name}"
                archive.writestr(path, attachments.get(session, battle_row.id, name), ZIP_STORED)
            # A thousand records need not all stay in memory.
            session.expire(battle_row)
        for sheet in kept:
            if sheet.has_picture:
                archive.writestr(layout.sheet_path(sheet.number), sheet.picture, ZIP_STORED)
            session.expire(sheet)
