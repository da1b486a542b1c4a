"""Reads a whole photo: from its page to the pieces and marks on it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rules.house import HouseRules
from rules.referee.observed import BELIEVED, CERTAIN, SeenMark, SeenPiece, SeenSheet
from rules.sheet import Arrow, Figure, Fort, Mine, Paper, Polyline, Side, side_of
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page import Page, find_page
from vision.page.glare import Glare, find_glare
from vision.page.landing import usual_error_mm
from vision.page.page import no_sheet
from vision.page.quality import check_photo_quality, photo_advice
from vision.read import scale
from vision.read.arrows import find_arrows
from vision.read.circles import Circle, find_circles, find_ghosts
from vision.read.comrades import weigh_soldiers
from vision.read.crosses import find_crosses
from vision.read.evidence import Game, weigh_marks
from vision.read.forts import find_forts
from vision.read.ink import flat_ink
from vision.read.limbs import find_figures
from vision.read.networks import NetworkMaps, ink_maps
from vision.read.pens import pens_of_marks, pens_of_rings
from vision.read.refit import maps_on, with_ink_cues
from vision.read.scale import Scale
from vision.read.slant import doubted_if_slanted
from vision.read.tracing import point
from vision.read.writing import read_writing

# The network was trained on sheets up to about this much larger or smaller than it expects.
_SCALE_TOLERANCE = 0.13


@dataclass(frozen=True)
class Reading:
    page: Page
    scale: Scale
    maps: NetworkMaps
    sheet: SeenSheet

    @cached_property
    def glare(self) -> list[Glare]:
        return find_glare(self.page)

    @property
    def advice(self) -> tuple[str, ...]:
        """What the players could do for a better reading."""
        return (*filter(None, [self.scale.note]), *photo_advice(self.page, has_glare=bool(self.glare)))

    @property
    def notes(self) -> tuple[str, ...]:
        """The advice, and which half is called the top if the sheet lies on its side."""
        (west_x, west_y), (east_x, east_y) = self.page.to_px(self.page.crease_mm)
        if abs(east_y - west_y) <= abs(east_x - west_x):
            return self.advice
        return (
            *self.advice,
            f"Top is the half on the {'left' if east_y < west_y else 'right'} of the photo.",
        )


def read_photo(
    photo: Photo, rules: HouseRules, paper_mm: tuple[float, float] | None = None, *, one_army: bool = False
) -> Reading:
    """Finds the sheet in a photo and reads it. Raises Unreadable."""
    return read_page(find_page(photo), rules, paper_mm, one_army=one_army)


def read_page(
    page: Page,
    rules: HouseRules,
    paper_mm: tuple[float, float] | None = None,
    *,
    one_army: bool = False,
    forced: bool = False,
) -> Reading:
    """Measures a page's scale and reads what is drawn on it.

    Raises Unreadable for a poor photo or a page with no battle, unless the players have `forced` it.
    """
    if not forced:
        check_photo_quality(page)
    if paper_mm:
        page = replace(page, scale=scale.factor_for(paper_mm, page.size_mm))
    maps = ink_maps(flat_ink(page))
    circles = find_circles(maps)
    page = doubted_if_slanted(page, maps, circles)
    if (better := with_ink_cues(page, maps.flat, circles)) is not page:
        page, maps = better, maps_on(better, page, maps)
        circles = find_circles(maps)
    found = (
        Scale(1.0, "given", None)
        if paper_mm
        else scale.measure(page.size_mm, circles, rules.coin_mm, page.fit.is_scan)
    )
    page = replace(page, scale=page.scale * found.factor)
    if abs(np.log(found.factor)) > _SCALE_TOLERANCE:
        maps = ink_maps(flat_ink(page))
        circles = find_circles(maps)
    else:
        circles = [
            replace(each, centre=each.centre * found.factor, radius_mm=each.radius_mm * found.factor)
            for each in circles
        ]
        maps = replace(maps, flat=replace(maps.flat, px_per_mm=maps.flat.px_per_mm / found.factor))
    sheet = read_sheet(page, maps, rules, circles)
    if not forced:
        _check_has_armies(page, sheet, one_army)
    return Reading(page, found, maps, sheet)


def read_sheet(
    page: Page, maps: NetworkMaps, rules: HouseRules, found: list[Circle] | None = None
) -> SeenSheet:
    """The pieces and marks in a page's maps. `found` are its circles, if they are known already."""
    paper, sheet_error_mm = Paper(tuple(map(point, page.corners_mm))), usual_error_mm(page)
    circles = _named(find_circles(maps) if found is None else found)
    heads = {piece_id: circle for piece_id, circle in circles.items() if not circle.is_mine}
    ghosts = find_ghosts(maps, list(circles.values()))
    rings = [circle for circle in circles.values() if circle.confidence >= CERTAIN]
    game = Game(
        heads_mm=np.reshape([circle.centre for circle in (*heads.values(), *ghosts)], (-1, 2)),
        rings_mm=np.reshape([circle.centre for circle in rings], (-1, 2)),
        ring_pens=pens_of_rings(page, rings),
        corners_mm=page.corners_mm,
        error_mm=sheet_error_mm,
        rules=rules,
    )
    suspects = find_crosses(maps)
    crosses = weigh_marks(suspects, pens_of_marks(page, np.array([each.at for each in suspects])), game)
    arrows = find_arrows(maps, heads, paper, rules)
    soldiers = weigh_soldiers(list(_soldiers(maps, heads, _known_dashes(arrows), rules)))
    return SeenSheet(
        outline=paper.outline,
        pieces=(*soldiers, *_mines(circles), *_forts(maps)),
        marks=(*(cross.seen for cross in crosses), *arrows),
        error_mm=sheet_error_mm,
        ghosts=tuple(
            SeenPiece(
                Figure(f"ghost{number}", point(ghost.centre), round(ghost.radius_mm, 3)), ghost.confidence
            )
            for number, ghost in enumerate(ghosts, 1)
        ),
    )


def _known_dashes(arrows: list[SeenMark]) -> list[Polyline]:
    """The dashes of believed arrows that have several. One alone may well be a limb."""
    believed = (each.mark for each in arrows if each.confidence >= BELIEVED)
    return [
        dash for each in believed if isinstance(each, Arrow) and len(each.dashes) > 1 for dash in each.dashes
    ]


def _soldiers(
    maps: NetworkMaps, heads: dict[str, Circle], dashes: list[Polyline], rules: HouseRules
) -> Iterator[SeenPiece]:
    figures, writings = find_figures(maps, heads, dashes), read_writing(maps, heads, rules)
    for piece_id, head in heads.items():
        writing = writings[piece_id]
        yield SeenPiece(
            figures[piece_id][0],
            confidence=head.confidence,
            struck=head.struck,
            other_shapes=figures[piece_id][1:],
            letter=writing.letter,
            letter_confidence=writing.letter_confidence,
            life=writing.life,
            life_confidence=writing.life_confidence,
        )


def _mines(circles: dict[str, Circle]) -> Iterator[SeenPiece]:
    for piece_id, circle in circles.items():
        if circle.is_mine:
            mine = Mine(piece_id, point(circle.centre), round(circle.radius_mm, 3))
            yield SeenPiece(mine, circle.confidence, circle.struck)


def _forts(maps: NetworkMaps) -> Iterator[SeenPiece]:
    for number, fort in enumerate((each for each in find_forts(maps) if each.confidence > 1 - CERTAIN), 1):
        yield SeenPiece(Fort(f"fort{number}", fort.outline), fort.confidence, fort.struck)


def _named(circles: list[Circle]) -> dict[str, Circle]:
    """n1, n2, s1 and so on from left to right, with mines as nm1 and suspicions last."""
    counts: Counter[str] = Counter()
    named = {}
    for circle in sorted(circles, key=lambda each: (each.confidence < BELIEVED, each.centre[0])):
        prefix = side_of(point(circle.centre))[0] + "m" * circle.is_mine
        counts[prefix] += 1
        named[f"{prefix}{counts[prefix]}"] = circle
    return named


def _check_has_armies(page: Page, sheet: SeenSheet, one_army: bool) -> None:
    """Other pages hold round things too, so a battle needs clear soldiers, and more without a crease."""
    clear = Counter(each.piece.side for each in sheet.soldiers if each.confidence >= CERTAIN)
    if one_army and clear:
        return
    if clear.total() >= 2 if page.fit.crease_drawn else min(clear[side] for side in Side) >= 2:
        return
    corners = page.to_px(page.corners_mm).round(1).tolist()
    if page.is_doubtful:
        raise no_sheet(corners)
    where = "your own" if one_army else "each"
    advice = (
        f"Fold it in half, draw a line over the crease, and draw soldiers with round heads on {where} half."
    )
    raise Unreadable("no_battle", f"There is a sheet, but no battle on it. {advice}", corners)
