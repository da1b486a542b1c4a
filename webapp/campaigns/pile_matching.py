"""Finding whose each sheet in the pile is."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from rules.campaign.matching import Candidate, Drawn, Letters, Match, Places, is_same_sheet, likeness, match
from rules.campaign.rounds import Pair
from rules.record import Record
from rules.sheet import Cross, Side
from webapp.campaigns import results, rounds
from webapp.storage import battles, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, SheetRow

# A sheet that is photographed twice is most likely among the last few rounds'.
_SHEETS_COMPARED = 60
# Two rounds of a full club. Each record takes a while to read.
_BATTLES_COMPARED = 30


def due_pairs(session: Session, loaded: LoadedCampaign) -> list[Pair]:
    """Those from whom a sheet is expected: this round's pairs with no result, and any with an open battle."""
    pairs = [fixture.players for fixture in rounds.still_to_play(loaded)]
    pairs += [(row.south, row.north) for row in battles.unfinished(session, loaded.row.id)]
    if not loaded.row.rounds and len(loaded.members) == 2:
        pairs.append((loaded.members[0], loaded.members[1]))
    return _distinct(pairs)


def same_sheet_as(drawn: Drawn, earlier: Sequence[SheetRow]) -> SheetRow | None:
    """An earlier photo of the same sheet."""
    recent = earlier[-_SHEETS_COMPARED:]
    return next((other for other in recent if is_same_sheet(drawn.places, other.summary.drawn.places)), None)


def paid_battle_in(session: Session, loaded: LoadedCampaign, drawn: Drawn) -> tuple[int, Match | None] | None:
    """The result of the refereed battle whose sheet this is, and whose it is. None if it has not paid."""
    recent = battles.recorded(session, loaded.row.id, _BATTLES_COMPARED)
    # The latest comes first, so a rematch that fits as well as the battle before it is preferred.
    fits = [(row, _candidate(loaded, row)) for row in recent if not row.on_screen]
    fits.sort(key=lambda fit: -likeness(fit[1].places, drawn.places))
    if not fits or not likeness(fits[0][1].places, drawn.places):
        return None
    battle_row, candidate = fits[0]
    paid = loaded.campaign.result_of(battle_row.id)
    return (results.first_number(loaded.campaign, paid), match(drawn, [candidate])) if paid else None


def match_sheet(session: Session, loaded: LoadedCampaign, drawn: Drawn) -> Match | None:
    """Matches a new sheet. This round's finished battles count too, so that no other pair is given theirs."""
    candidates = [_candidate(loaded, row) for row in _battles_in_hand(session, loaded)]
    with_battles = {frozenset(candidate.players) for candidate in candidates}
    for pair in due_pairs(session, loaded):
        if frozenset(pair) not in with_battles:
            armies = {side: loaded.campaign.army(pair[side is Side.NORTH]).soldiers for side in Side}
            candidates.append(Candidate(pair, armies=_letters(loaded, armies)))
    return match(drawn, candidates)


def match_last_pair(session: Session, loaded: LoadedCampaign) -> None:
    """Gives the one sheet that is left to the one pair that is left, and takes that back if more come."""
    pile = sheets.waiting(session, loaded.row.id)
    loose = [s for s in pile if s.match is None or (s.match.clue == "last_pair" and s.match.top is None)]
    taken = {frozenset(sheet.match.players) for sheet in pile if sheet.match and sheet not in loose}
    free = [pair for pair in due_pairs(session, loaded) if frozenset(pair) not in taken]
    for sheet in loose:
        sheet.match = Match(free[0], None, "last_pair") if len(loose) == len(free) == 1 else None


def _battles_in_hand(session: Session, loaded: LoadedCampaign) -> list[BattleRow]:
    """The battles of this round's results, and the open ones."""
    paid = loaded.campaign.results()
    ids = [paid[fixture.result].battle for fixture in loaded.latest_fixtures() if fixture.result]
    finished = [row for battle_id in ids if battle_id and (row := session.get(BattleRow, battle_id))]
    return [*battles.unfinished(session, loaded.row.id), *finished]


def _candidate(loaded: LoadedCampaign, battle_row: BattleRow) -> Candidate:
    record = battles.record_of(battle_row)
    armies = {side: battle_row.army(side).soldiers for side in Side if side in battle_row.armies}
    return Candidate(
        (battle_row.south, battle_row.north),
        _places(record) if record and not battle_row.on_screen else Places(),
        _letters(loaded, armies),
    )


def _places(record: Record) -> Places:
    heads = (soldier.figure.head for soldier in record.battle.soldiers if soldier.life)
    crosses = (step.mark.at for step in record.steps_on_this_sheet if isinstance(step.mark, Cross))
    return Places(tuple(heads), tuple(crosses))


def _letters(loaded: LoadedCampaign, armies: dict[Side, tuple[str, ...]]) -> dict[Side, Letters] | None:
    """None unless both armies are known."""
    letters = {kind.name: kind.letter for kind in loaded.campaign.rules.kinds}
    if not all(map(armies.get, Side)):
        return None
    return {side: tuple(letters[kind.lower()] for kind in army) for side, army in armies.items()}


def _distinct(pairs: Sequence[Pair]) -> list[Pair]:
    first = {frozenset(pair): pair for pair in reversed(pairs)}
    return [pair for pair in dict.fromkeys(pairs) if first[frozenset(pair)] == pair]
