"""The habits of pens, players, papers, tables and cameras, and sheets that have some of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from samples.generator import clutter, extras, poor_photos, stationery
from samples.generator.drawing import Drawing
from samples.generator.hands import Hand, coloured_pen
from samples.generator.handwriting import Handwriting
from samples.generator.paper import Colours, Paper, RealPaper, blank
from samples.generator.render import inked
from samples.generator.scenes import Half, Style, played_halves, random_scene
from samples.generator.strokes import chance, pick
from vision.arrays import Image

_FAINTEST_ON_BUSY_PAPER = 0.45
_HandChange = Callable[[Generator, Hand], Hand]


@dataclass(frozen=True)
class Habit:
    """What a habit changes, in the order in which a sheet is made."""

    share: float  # of training sheets. One with none is held out, to test how the reader meets the unknown
    hand: _HandChange | None = None
    extra: Callable[[Half], None] | None = None
    paper: Callable[[Generator, Colours, float], None] | None = None
    on_top: Callable[[Generator, Colours, Drawing, float], None] | None = None
    photo: Callable[[Generator, Image, float], Image] | None = None


def _pen(
    strength: tuple[float, float], width_mm: tuple[float, float], grain: float, fading: float = 0.1
) -> _HandChange:
    return lambda rng, hand: replace(
        hand, pen=coloured_pen(rng, strength, width_mm, grain * rng.uniform(0.5, 1.3), fading)
    )


def _marks(kinds: Sequence[str], smallest_mm: float = 4.5, largest_mm: float = 10) -> _HandChange:
    return lambda rng, hand: replace(
        hand, cross_as=pick(rng, kinds), cross_size_mm=rng.uniform(smallest_mm, largest_mm)
    )


def _set(**fields: Any) -> _HandChange:  # noqa: ANN401 - any field of a hand
    return lambda _, hand: replace(hand, **fields)


def _paper_war(rng: Generator, hand: Hand) -> Hand:
    return replace(
        _marks(["heavy dot"])(rng, hand), kind_as=pick(rng, ["nothing", "face"]), life_as="nothing"
    )


HABITS = {
    "crayon": Habit(0.08, hand=_pen((0.45, 0.95), (1.1, 2.8), 0.45)),
    "marker": Habit(0.08, hand=_pen((0.7, 0.98), (1.1, 2.6), 0.03, 0.05)),
    "pale-marker": Habit(0.025, hand=_pen((0.3, 0.65), (1.2, 3.0), 0.03, 0.05)),
    "coloured-pencil": Habit(0.05, hand=_pen((0.3, 0.7), (0.45, 1.1), 0.35)),
    "gel-pen": Habit(0.04, hand=_pen((0.55, 0.98), (0.3, 0.9), 0.05)),
    "failing-pen": Habit(0.03, hand=_pen((0.5, 0.9), (0.25, 0.5), 0.25, 0.5)),
    "written-x": Habit(0.2, hand=_marks(["written x"], 4.5, 11)),
    "tiny-x": Habit(0.1, hand=_marks(["x", "written x"], 2.8, 4.6)),
    "big-x": Habit(0.07, hand=_marks(["x", "written x"], 10, 17)),
    "plus": Habit(0.07, hand=_marks(["plus"])),
    "dots": Habit(0.09, hand=_marks(["heavy dot", "heavy dot", "scribbled dot"], 3.5, 11)),
    "asterisks": Habit(0.035, hand=_marks(["asterisk"])),
    "circled-marks": Habit(0.04, hand=_marks(["circled x", "circled x", "circled dot"], 4, 8)),
    "small-shapes": Habit(0.04, hand=_marks(["ring", "ring", "ring", "tick", "square", "heart", "star"])),
    "own-shapes": Habit(0.04, hand=_marks(["spiral", "any outline", "any outline", "any zigzag"])),
    "triangles": Habit(0, hand=_marks(["triangle"])),
    "paper-war": Habit(0.04, hand=_paper_war, extra=extras.rubbed_through),
    "rubbed-through": Habit(0.04, hand=_marks(["heavy dot", "heavy dot", "x"]), extra=extras.rubbed_through),
    "invented-soldiers": Habit(0.22, hand=_set(invents=True)),
    "large-armies": Habit(0.07, hand=_set(bodies=False, kind_as="letter"), extra=extras.large_army),
    "life-inside": Habit(0.025, hand=_set(life_as="inside", kind_as="nothing")),
    "unlabelled": Habit(0.06, hand=_set(life_as="nothing", kind_as="nothing")),
    "rubbed-out": Habit(0.08, hand=_set(erases=True, uneven=False)),
    "many-attacks": Habit(0.7, extra=extras.many_attacks),
    "many-arrows": Habit(0.15, extra=extras.many_arrows),
    "ringed-landings": Habit(0.11, extra=extras.ringed_landings),
    "doodles": Habit(0.22, extra=extras.doodles),
    "names": Habit(0.16, extra=extras.names),
    "sums": Habit(0.05, extra=extras.sums),
    "score-tallies": Habit(0.05, extra=extras.score_tallies),
    "noughts-and-crosses": Habit(0.03, extra=extras.noughts_and_crosses),
    "shading": Habit(0.06, extra=extras.shading),
    "stray-strokes": Habit(0.08, extra=extras.stray_strokes),
    "speech-bubbles": Habit(0, extra=extras.speech_bubbles),
    "turn-numbers": Habit(0.04, extra=extras.turn_numbers),
    "reach-lines": Habit(0.04, extra=extras.reach_lines),
    "arrowheads": Habit(0.04, extra=extras.arrowheads),
    "coloured-in": Habit(0.05, extra=extras.coloured_in),
    "costumes": Habit(0.06, extra=extras.costumes),
    "ringed-lives": Habit(0.03, extra=extras.ringed_lives),
    "highlighter": Habit(0.03, extra=extras.highlighter),
    "smudges": Habit(0.06, extra=extras.smudges),
    "crossed-out-forts": Habit(0.35, extra=extras.crossed_out_fort),
    "dark-squares": Habit(0.08, paper=stationery.dark_squares),
    "dark-lines": Habit(0.04, paper=stationery.dark_lines),
    "graph-paper": Habit(0.025, paper=stationery.graph_paper),
    "dotted-paper": Habit(0.04, paper=stationery.dotted_paper),
    "isometric-paper": Habit(0.04, paper=stationery.isometric_paper),
    "coloured-paper": Habit(0.08, paper=stationery.coloured_paper),
    "printed-behind": Habit(0.13, paper=stationery.printed_behind),
    "printed-in-front": Habit(0.06, paper=stationery.printed_in_front),
    "battle-behind": Habit(0.04, paper=lambda *given: _battle_behind(*given)),
    "creases": Habit(0.1, paper=stationery.creases),
    "stains": Habit(0.07, paper=stationery.stains),
    "specks": Habit(0.06, paper=stationery.specks),
    "spiral-wire": Habit(0.1, on_top=clutter.spiral_wire),
    "torn-out": Habit(0.07, on_top=clutter.torn_out),
    "table-showing": Habit(0.1, on_top=clutter.table_showing),
    "things-lying": Habit(0.16, on_top=clutter.things_lying),
    "paper-clips": Habit(0, on_top=clutter.paper_clips),
    "tape": Habit(0, on_top=clutter.tape),
    "thin-shadows": Habit(0.07, on_top=clutter.thin_shadows),
    "shaken": Habit(0.05, photo=poor_photos.shaken),
    "sent-by-chat": Habit(0.08, photo=poor_photos.sent_by_chat),
    "lamplight": Habit(0.07, photo=poor_photos.by_lamplight),
    "filtered": Habit(0.03, photo=poor_photos.filtered),
}
HELD_OUT = tuple(name for name, habit in HABITS.items() if not habit.share)


def random_habits(rng: Generator) -> list[Habit]:
    """Each habit by its share, which makes about five."""
    return [HABITS[name] for name in rng.permutation(list(HABITS)) if chance(rng, HABITS[name].share)]


def drawn_with(
    rng: Generator,
    habits: Sequence[Habit],
    style: Style,
    handwriting: Handwriting,
    paper: Paper | None = None,
) -> Drawing:
    """A battle by two players who have these habits."""

    def changed(hand: Hand) -> Hand:
        for habit in habits:
            hand = habit.hand(rng, hand) if habit.hand else hand
        hand = _legible(hand, on_busy_paper=any(habit.paper for habit in habits))
        return style.habit(hand) if style.habit else hand

    halves = played_halves(rng, replace(style, habit=changed) if habits else style, handwriting, paper)
    # Attacks come first, as other extras are drawn beside them.
    for extra in sorted(
        (habit.extra for habit in habits if habit.extra), key=lambda each: each is not extras.many_attacks
    ):
        for half in halves:
            extra(half)
    return halves[0].drawing


def sheet_with(
    rng: Generator, habits: Sequence[Habit], drawing: Drawing, px_per_mm: float, real: RealPaper | None = None
) -> Colours:
    """The flat sheet in even light, on the habits' paper and under whatever they leave on it."""
    changes = [habit.paper for habit in habits if habit.paper]
    paper = blank(rng, drawing.paper, px_per_mm, real, plain=bool(changes) and chance(rng, 0.8))
    for change in changes:
        change(rng, paper, px_per_mm)
    sheet = inked(rng, drawing, paper, px_per_mm)
    for put_on in (habit.on_top for habit in habits if habit.on_top):
        put_on(rng, sheet, drawing, px_per_mm)
    return sheet


def photo_with(rng: Generator, habits: Sequence[Habit], photo: Image, px_per_mm: float) -> Image:
    """The photo as the habits' cameras leave it."""
    for habit in habits:
        photo = habit.photo(rng, photo, px_per_mm) if habit.photo else photo
    return photo


def _legible(hand: Hand, on_busy_paper: bool) -> Hand:
    """Nobody draws a tiny head with a broad pen, or plays with a pencil that the paper's print drowns."""
    boost = max(1.0, _FAINTEST_ON_BUSY_PAPER * on_busy_paper / max(hand.pen.absorbs))
    blue, green, red = (share * boost for share in hand.pen.absorbs)
    return replace(
        hand,
        pen=replace(hand.pen, absorbs=(blue, green, red)),
        head_radius_mm=max(hand.head_radius_mm, 3.3 * hand.pen.width_mm),
        cross_size_mm=max(hand.cross_size_mm, 2.2 * hand.pen.width_mm),
    )


def _battle_behind(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    """An earlier battle shows through from the back."""
    earlier = random_scene(rng, Style(6), Handwriting())
    back = inked(rng, earlier, blank(rng, earlier.paper, px_per_mm, plain=True), px_per_mm)
    blurred = cv2.GaussianBlur(cv2.resize(back[:, ::-1], sheet.shape[1::-1]), (0, 0), 0.3 * px_per_mm)
    sheet *= 1 + (np.asarray(blurred, np.float32) - 1) * np.float32(rng.uniform(0.08, 0.22))
