"""The pile: finished sheets that are scored, given to their pairs, and then confirmed all at once."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import BattleResult
from rules.campaign.matching import Match
from rules.campaign.rounds import Pair
from rules.sheet import Side
from vision.report import pictures
from vision.report.scoring import Failed, Scored, score_pages
from webapp.campaigns import pile_matching, results, store
from webapp.campaigns.planning import plan_then_change
from webapp.campaigns.sheet_summary import summary_of
from webapp.process import ONE_PHOTO_AT_A_TIME
from webapp.storage import battles, campaigns, read_transaction, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, Json, SheetRow

_MOST_WAITING = 200


@dataclass(frozen=True)
class _Known:
    """What a new sheet is recognised as."""

    match: Match | None = None
    earlier: SheetRow | None = None  # another photo of it
    repeats: int | None = None  # the result that it has had


def add_file(campaign_id: str, content: bytes) -> tuple[int, list[Failed]]:
    """Scores each page of a file into the pile. Returns how many were added, and the pages that failed."""
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
    store.require_open_season(loaded)
    pages, added = score_pages(content, None, loaded.campaign.rules), 0
    failed: list[Failed] = []
    while True:
        # The lock is given up between pages, so that a long PDF holds up no battle.
        with ONE_PHOTO_AT_A_TIME:
            page = next(pages, None)
        if page is None:
            return added, failed
        if isinstance(page, Failed):
            failed.append(page)
        else:
            add_scored(campaign_id, page)
            added += 1


def add_scored(campaign_id: str, scored: Scored) -> SheetRow:
    """Keeps the flat sheet alone. The photo round it, and its file's name, could tell who the child is."""
    picture, summary = pictures.encode(pictures.clean_sheet(scored.reading.page).pixels), summary_of(scored)

    def recognise(session: Session, seen: LoadedCampaign) -> _Known:
        store.require_open_season(seen)
        if sheets.count_waiting(session, campaign_id) >= _MOST_WAITING:
            abort(409, f"The pile holds {_MOST_WAITING} sheets already. Confirm or remove some first.")
        if earlier := pile_matching.same_sheet_as(summary.drawn, sheets.all_in(session, campaign_id)):
            return _Known(earlier=earlier, repeats=earlier.entry or earlier.summary.repeats)
        if paid := pile_matching.paid_battle_in(session, seen, summary.drawn):
            return _Known(repeats=paid[0], match=paid[1])
        return _Known(match=pile_matching.match_sheet(session, seen, summary.drawn))

    def add(session: Session, loaded: LoadedCampaign, known: _Known) -> SheetRow:
        dated = replace(
            summary, round=len(loaded.row.rounds), after=len(loaded.campaign.entries), repeats=known.repeats
        )
        sheet = sheets.add(session, campaign_id, asdict(scored.score.verdict), dated, picture)
        if known.earlier:
            where = "has been counted already" if known.earlier.entry else "is in the pile already"
            doubt = f"This looks like sheet {known.earlier.number}, which {where}."
            sheet.summary = replace(dated, doubts=(doubt, *summary.doubts))
        else:
            sheet.match = known.match
            pile_matching.match_last_pair(session, loaded)
        return sheet

    return plan_then_change(campaign_id, recognise, add)


def waiting_sheet(session: Session, loaded: LoadedCampaign, sheet_id: str) -> SheetRow:
    """A sheet of the pile; 409 if it has been confirmed."""
    sheet = sheets.find(session, loaded.row.id, sheet_id)
    if sheet.entry:
        abort(409, "That sheet has been confirmed. Correct its result under History.")
    return sheet


def assign(session: Session, loaded: LoadedCampaign, sheet: SheetRow, top: str, bottom: str) -> None:
    """Says who drew each half."""
    loaded.campaign.require_opponents((top, bottom))
    sheet.match, sheet.extra = Match((bottom, top), top, "teacher"), False
    pile_matching.match_last_pair(session, loaded)


def remove(session: Session, loaded: LoadedCampaign, sheet: SheetRow) -> None:
    """Drops a sheet from the pile. That may leave one sheet for one pair, which are then matched."""
    session.delete(sheet)
    pile_matching.match_last_pair(session, loaded)


def confirm(session: Session, loaded: LoadedCampaign, sheet_ids: Collection[str]) -> None:
    """Pays the result of each sheet that is ready, or of those named. The others go on waiting."""
    pile = sheets.waiting(session, loaded.row.id)
    ready = [sheet for sheet in pile if not _hindrance(session, loaded, sheet, pile)]
    chosen = [sheet for sheet in ready if not sheet_ids or sheet.id in sheet_ids]
    if not chosen:
        abort(409, "No sheet is ready to confirm. Say whose each one is, or look under History.")
    # An extra battle comes last, so that it does not take the fixture.
    for sheet in sorted(chosen, key=lambda sheet: sheet.extra):
        assert sheet.match
        players = sheet.match.players
        open_row = battles.unfinished_between(session, loaded.row.id, players)
        battle_id = open_row.id if open_row else None
        sheet.entry = results.enter(session, loaded, players, sheet.winner, battle_id, extra=sheet.extra)


def pile_json(session: Session, loaded: LoadedCampaign) -> Json:
    """The sheets that wait, the newest last, and the pairs that still have none."""
    pile = sheets.waiting(session, loaded.row.id)
    taken = {frozenset(sheet.match.players) for sheet in pile if sheet.match}
    return {
        "sheets": [_sheet_json(sheet, _hindrance(session, loaded, sheet, pile)) for sheet in pile],
        "pairs": [pair for pair in pile_matching.due_pairs(session, loaded) if frozenset(pair) not in taken],
    }


def picture_path(sheet: SheetRow) -> str | None:
    """The address of a sheet's picture; None if it has been dropped."""
    return f"/api/campaigns/{sheet.campaign_id}/sheets/{sheet.id}/picture.jpg" if sheet.has_picture else None


def _sheet_json(sheet: SheetRow, hindrance: tuple[str, str] | None) -> Json:
    match, outcome = sheet.match, sheet.outcome
    return {
        "id": sheet.id,
        "number": sheet.number,
        "verdict": sheet.verdict,
        "doubts": sheet.summary.doubts,
        "picture": picture_path(sheet),
        "players": match and match.players,
        "top": match and match.player_on(Side.NORTH),
        "bottom": match and match.player_on(Side.SOUTH),
        "matched_by": match and match.clue,
        "outcome": outcome,
        "winner": sheet.winner,
        "extra": sheet.extra,
        "needs": hindrance and hindrance[0],
        "problem": hindrance and hindrance[1],
    }


def _hindrance(
    session: Session, loaded: LoadedCampaign, sheet: SheetRow, pile: Sequence[SheetRow]
) -> tuple[str, str] | None:
    """Why a sheet cannot be confirmed yet: the field that would settle it, and words for the teacher."""
    if sheet.match is None:
        return "top", "Who drew the top half?"
    players = sheet.match.players
    if not sheet.extra:
        # A second photo that was left in the pile must not pay once the next round is drawn.
        for round_number in (sheet.summary.round, len(loaded.row.rounds)):
            if played := results.played_fixture(loaded, players, round_number):
                return "extra", results.already_played(played)
        if paid := _result_already_paid(session, loaded, sheet, players):
            how = f"{paid.winner} won" if paid.winner else "a draw"
            return "extra", f"{' and '.join(players)} seem to have been paid for this battle already: {how}."
        for other in pile[: pile.index(sheet)]:
            if other.match and not other.extra and set(other.match.players) == set(players):
                return "extra", f"Sheet {other.number} is also {' v '.join(players)}."
    if sheet.match.top is None:
        return "top", "Who drew the top half?"
    return None if sheet.outcome else ("outcome", "Who won?")


def _result_already_paid(
    session: Session, loaded: LoadedCampaign, sheet: SheetRow, players: Pair
) -> BattleResult | None:
    """A result of theirs that may be this sheet's own, in or outside the rounds."""
    paid = loaded.campaign.results().items()
    theirs = {result.corrects or number: result for number, result in paid if {*result.players} == {*players}}
    if not theirs:
        return None
    if sheet.summary.repeats in theirs:
        return theirs[sheet.summary.repeats]
    number, last = max(theirs.items(), key=lambda line: line[0])
    if sheet.summary.after is not None and number > sheet.summary.after:
        return last
    # A sheet can change too much to be recognised. With no battle due, it is most likely their last one's.
    battle_row = session.get(BattleRow, last.battle) if last.battle else None
    refereed = battle_row and not (battle_row.result_entered or battle_row.on_screen)
    if not refereed or results.has_fixture_waiting(loaded, players):
        return None
    return None if battles.unfinished_between(session, loaded.row.id, players) else last
