"""Reading an export. It becomes a new campaign, so nothing that is here is overwritten."""

import json
from collections import defaultdict
from dataclasses import replace
from typing import IO, TypeVar

from flask import abort
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from rules.campaign import BattleResult, Campaign, Entry, LedgerError, Purchase, cost_of
from rules.campaign.audit import audited
from rules.house import RulesError, rules_from_table
from rules.record import MAX_BYTES, RecordError, read_record
from rules.record.bounded import has_too_many_values
from rules.text import decode_text, quoted
from vision.decode import MAX_FILE_BYTES
from webapp.campaigns.archive import layout
from webapp.campaigns.archive.unzipping import BadExport, Unzipped
from webapp.campaigns.creating import distinct_name
from webapp.campaigns.results import give_result
from webapp.play import saving
from webapp.play.state_check import fault_in
from webapp.storage import attachments, campaigns, rows, write_transaction
from webapp.storage.models import BattleRow, BattleStatus, CampaignRow, LedgerRow, SheetRow, new_id

_Model = TypeVar("_Model", bound=BaseModel)
_NewIds = defaultdict[str, str]
# Far more heads and X marks than fit on a sheet. Sheets are compared place by place.
_MOST_PLACES = 1000
# Of JSON values: several times those of a campaign of 1,000 battles, and of the longest battle's photos.
_MOST_IN_A_MANIFEST, _MOST_IN_A_BATTLE = 500_000, 100_000


def import_campaign(file: IO[bytes]) -> str:
    """The new campaign's id. All is unzipped and replayed before the write begins, so no battle waits."""
    try:
        return _import(Unzipped(file))
    except (BadExport, LedgerError, RulesError, RecordError) as error:
        abort(422, f"That file cannot be imported. {error} Nothing was changed. Export the campaign again.")


def _import(archive: Unzipped) -> str:
    manifest, ids = _manifest(archive), _NewIds(new_id)
    entries = [_entry(number, line, ids) for number, line in enumerate(manifest.ledger, 1)]
    campaign = audited(rules_from_table(manifest.rules_table), entries)
    _require_known_players(campaign, manifest)
    for sheet in manifest.sheets:
        _require_sound(sheet, campaign)
    row = CampaignRow(id=new_id(), **{key: value for key, value in manifest if hasattr(CampaignRow, key)})
    fought = {old_id: _battle(archive, old_id, ids, campaign) for old_id in manifest.battles}
    pictures = {path for sheet in manifest.sheets if (path := layout.sheet_path(sheet.number)) in archive}
    files = {
        f"{layout.attachments_folder(old_id)}/{name}": (ids[old_id], name)
        for old_id in fought
        for name in filter(attachments.NAME.fullmatch, archive.names_in(layout.attachments_folder(old_id)))
    }
    with archive.unpacked((*pictures, *files), MAX_FILE_BYTES) as read, write_transaction() as session:
        row.name = distinct_name(session, row.name)
        rows.add(session, row)
        for sheet in manifest.sheets:
            path = layout.sheet_path(sheet.number)
            picture = read(path) if path in archive else b""
            session.add(
                SheetRow(campaign_id=row.id, picture=picture, has_picture=bool(picture), **dict(sheet))
            )
        for number, (line, entry) in enumerate(zip(manifest.ledger, entries, strict=True), 1):
            session.add(
                LedgerRow(campaign_id=row.id, number=number, entry=campaigns.entry_as_json(entry), at=line.at)
            )
        for battle_row in fought.values():
            battle_row.campaign_id = row.id
            rows.add(session, battle_row)
        for path, (battle_id, name) in files.items():
            attachments.put(session, battle_id, name, read(path))
    return row.id


def _require_known_players(campaign: Campaign, manifest: layout.Manifest) -> None:
    season = manifest.season
    for player in (*season.away, *season.retired, *season.forgotten):
        campaign.account(player)
    for drawn in manifest.rounds:
        for player in (*drawn.players, *drawn.marked_away):
            campaign.account(player)
        if drawn.seeds and not 2 <= len(drawn.seeds) == len(drawn.players):
            raise BadExport("A round of its knock-out is damaged.")


def _require_sound(sheet: layout.StoredSheet, campaign: Campaign) -> None:
    match, summary = sheet.match, sheet.summary
    if match:
        campaign.require_opponents(match.players)
    result = campaign.entries[sheet.entry - 1 : sheet.entry] if sheet.entry and sheet.entry > 0 else ()
    sound = (
        (match is None or match.top in (None, *match.players))
        and (sheet.entry is None or any(isinstance(entry, BattleResult) for entry in result))
        and all(0 <= aim.hits <= aim.tries for aim in summary.aims.values())
        and len(summary.drawn.places) <= _MOST_PLACES
    )
    if not sound:
        raise BadExport(f"Its sheet {sheet.number} is damaged.")


def _manifest(archive: Unzipped) -> layout.Manifest:
    text = _json_text(archive, layout.MANIFEST)
    try:
        version = json.loads(text)["format"]
    except (ValueError, LookupError, TypeError, RecursionError):
        version = None
    if isinstance(version, int) and version > layout.FORMAT:
        abort(422, "That file was exported by a newer Foldwar. Upgrade Foldwar to import it.")
    return _parsed(archive, layout.MANIFEST, layout.Manifest)


def _json_text(archive: Unzipped, path: str) -> str:
    text = decode_text(archive.read(path, MAX_BYTES))
    if has_too_many_values(text, _MOST_IN_A_MANIFEST if path == layout.MANIFEST else _MOST_IN_A_BATTLE):
        raise BadExport(f"{quoted(path)} in it holds far more than any campaign.")
    return text


def _parsed(archive: Unzipped, path: str, model: type[_Model]) -> _Model:
    text = _json_text(archive, path)
    try:
        # Parsing as part of validation would take several times the memory.
        members = from_json(text)
    except ValueError as error:
        raise BadExport(f"{quoted(path)} in it is damaged: {error}.") from None
    try:
        parsed = model.model_validate(members)
        json.dumps(parsed.model_dump(), default=str, allow_nan=False)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = "".join(f" at {quoted(key)}" for key in fault["loc"][:1])
        raise BadExport(f"{quoted(path)} in it is damaged{place}: {fault['msg']}.") from None
    except ValueError:
        raise BadExport(f"{quoted(path)} in it holds a number that is not finite.") from None
    return parsed


def _entry(number: int, line: layout.StoredEntry, ids: _NewIds) -> Entry:
    try:
        entry = campaigns.entry_from_json(line.entry)
    except (ValidationError, KeyError, TypeError):
        raise BadExport(f"Entry {number} of its ledger is damaged, or is from a newer Foldwar.") from None
    return (
        replace(entry, battle=ids[entry.battle])
        if isinstance(entry, Purchase | BattleResult) and entry.battle
        else entry
    )


def _battle(archive: Unzipped, old_id: str, ids: _NewIds, campaign: Campaign) -> BattleRow:
    stored = _parsed(archive, layout.battle_path(old_id), layout.StoredBattle)
    files = archive.names_in(layout.attachments_folder(old_id))
    if fault := fault_in(stored.state, rules_from_table(stored.rules_table), files):
        raise BadExport(f"{quoted(layout.battle_path(old_id))} in it is damaged {fault}.")
    campaign.require_opponents((stored.south, stored.north))
    for army in stored.armies.values():
        cost_of(campaign.rules, army)
    battle_row = BattleRow(id=ids[old_id], **dict(stored))
    battle_row.table_id, battle_row.next_id = ids[stored.table_id], stored.next_id and ids[stored.next_id]
    if (path := layout.record_path(old_id)) in archive:
        text = archive.read(path, MAX_BYTES)
        saving.summarise(battle_row, read_record(text))
        battle_row.record_json = decode_text(text)
    elif stored.status not in (BattleStatus.SHOPPING, BattleStatus.SETUP) and not stored.result_entered:
        raise BadExport(f"{quoted(path)} is missing from it.")
    if stored.result_entered:
        give_result(battle_row, _entered_winner(campaign, battle_row))
    return battle_row


def _entered_winner(campaign: Campaign, battle_row: BattleRow) -> str | None:
    """From the battle's last result in the ledger, which is undone while the battle is in the bin."""
    for entry in reversed(campaign.entries):
        if isinstance(entry, BattleResult) and entry.battle == battle_row.id:
            return entry.winner
    raise BadExport(f"The result of {battle_row.south} v {battle_row.north} is missing from its ledger.")
