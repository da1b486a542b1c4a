"""The first photo of a sheet: starting a battle from it, or joining one midway."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.battle import IllegalSetup, Players, Setup, SoldierSetup, check_army, check_setup
from rules.battle.placing import Placement
from rules.house import Army, HouseRules, Kind
from rules.record import Record
from rules.referee.kinds import kinds_of
from rules.referee.observed import CERTAIN, SeenPiece, SeenSheet
from rules.referee.one_army import drawn_half
from rules.referee.questions import Dialogue, Question, Region, Topic, run_until_question
from rules.sheet import Figure, Fort, Mine, Polyline, Side, by_shape

_NOUNS = {Figure: "a soldier", Mine: "a mine", Fort: "a fort"}


@dataclass(frozen=True)
class MustRedraw:
    """A sheet that cannot be played: the players change the paper and take another photo."""

    message: str


@dataclass(frozen=True)
class SetupOptions:
    """What is agreed before the photo. `armies` is what was bought, if this is a campaign."""

    rules: HouseRules
    players: Players = Players()  # noqa: RUF009 (it is immutable)
    first: Side | None = None
    armies: Mapping[Side, Army] | None = None
    midway: bool | None = None  # None leaves it to the look of the sheet
    robot: Callable[[Polyline], Placement] | None = None  # places an army on the empty half of this paper


def start_from_sheet(
    sheet: SeenSheet, options: SetupOptions, answers: Sequence[str] = ()
) -> Record | MustRedraw | Question:
    """Begins a record from a whole sheet, or says what to redraw, or gives the next question."""
    return run_until_question(lambda dialogue: _start(dialogue, sheet, options), answers)


def standing_pieces(dialogue: Dialogue, sheet: SeenSheet) -> list[SeenPiece]:
    """The pieces that are in play, asking about each that may not be."""

    def stands(seen: SeenPiece) -> bool:
        if not seen.in_doubt:
            return seen.standing
        text = f"Is this {_NOUNS[type(seen.piece)]} that is still in play?"
        return dialogue.confirm(Topic.PIECE, text, seen.standing, Region(seen.piece.centre))

    return [seen for seen in sheet.pieces if stands(seen)]


def _start(dialogue: Dialogue, sheet: SeenSheet, options: SetupOptions) -> Record | MustRedraw:
    try:
        unseen = options.robot(sheet.outline) if options.robot else Placement(Side.NORTH)
    except IllegalSetup as no_room:
        return MustRedraw(str(no_room))
    sheet = drawn_half(sheet) if options.robot else sheet
    rules, pieces = options.rules, standing_pieces(dialogue, sheet)
    soldiers = [seen for seen in pieces if isinstance(seen.piece, Figure)]
    for side in Side:
        if all(piece.side is not side for piece in (*(seen.piece for seen in soldiers), *unseen.pieces)):
            return MustRedraw(
                f"Nobody is on {options.players.whose(side)} half. Draw an army, then take another photo."
            )
    kinds = kinds_of(dialogue, soldiers, rules, {side: _army(options, side) for side in Side})
    midway = _is_midway(dialogue, sheet, soldiers, kinds, rules) if options.midway is None else options.midway
    entrants = [
        SoldierSetup(seen.piece, kind.name, _life(dialogue, seen, kind, rules) if midway else None)
        for seen, kind in zip(soldiers, kinds, strict=True)
        if isinstance(seen.piece, Figure)
    ]
    _, mines, forts = by_shape([*(seen.piece for seen in pieces), *unseen.pieces])
    setup = Setup(sheet.outline, (*entrants, *unseen.soldiers), mines, forts, options.first, options.players)
    faults = check_setup(setup, rules)
    if barring := [fault.message for fault in faults if not fault.allowable]:
        return MustRedraw(" ".join(barring))
    differences = (
        [] if midway else [each for side in Side for each in check_army(setup, side, _army(options, side))]
    )
    if problems := " ".join(each.message for each in (*faults, *differences)):
        choices = {"play": "Play it as drawn", "redraw": "We will mend the drawing"}
        if options.armies and differences:
            # These armies were paid for, so playing another is a favour to ask.
            choices = dict(reversed(choices.items()))
        if dialogue.ask(Topic.SETUP, problems, choices) == "redraw":
            return MustRedraw(f"{problems} Mend that, then take another photo.")
    return Record.begin(setup, rules, waive=bool(faults))


def _army(options: SetupOptions, side: Side) -> Army:
    return options.armies[side] if options.armies else options.rules.army


def _is_midway(
    dialogue: Dialogue, sheet: SeenSheet, soldiers: list[SeenPiece], kinds: list[Kind], rules: HouseRules
) -> bool:
    marks = sum(mark.confidence >= CERTAIN for mark in sheet.marks)
    wounded = sum(
        seen.life is not None and seen.life_confidence >= CERTAIN and seen.life < rules.starting_life(kind)
        for seen, kind in zip(soldiers, kinds, strict=True)
    )
    if not marks and wounded < 2:
        return False
    choices = {"join": "Yes: go on with the lives as written", "start": "No: everyone has full life"}
    ordered = choices if marks + wounded > 1 else dict(reversed(choices.items()))
    return dialogue.ask(Topic.MIDWAY, "Has this battle already begun?", ordered) == "join"


def _life(dialogue: Dialogue, seen: SeenPiece, kind: Kind, rules: HouseRules) -> int:
    full = rules.starting_life(kind)
    if seen.life is None or seen.life > full:
        seen = replace(seen, life=full, life_confidence=0.0)
    if seen.life is not None and seen.life_confidence >= CERTAIN:
        return seen.life
    return ask_life(dialogue, f"this {kind.title}", seen.piece.centre, [seen.life], full)


def ask_life(
    dialogue: Dialogue, who: str, head: tuple[float, float], likely: Sequence[int | None], full: int
) -> int:
    """Asks a soldier's life, offering the `likely` ones first."""
    lives = [life for life in (*likely, *range(full, -1, -1)) if life is not None and life <= full]
    choices = {str(life): str(life) for life in lives}
    return int(dialogue.ask(Topic.LIFE, f"How much life has {who}?", choices, Region(head)))
