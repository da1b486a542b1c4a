"""Reads a whole photo: from its page to the pieces and marks on it."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from rules.house import HouseRules
from rules.referee.seen import BELIEVED, CERTAIN, SeenPiece, Sheet
from rules.sheet import Fort, Mine, Paper, Side, side_of
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page import Flat, Page, find_page
from vision.page.page import no_sheet
from vision.page.quality import SOFT_MM, blur_mm, expect_a_fair_photo
from vision.read import scale
from vision.read.arrows import find_arrows
from vision.read.circles import Circle, find_circles
from vision.read.crosses import find_crosses
from vision.read.forts import find_forts
from vision.read.ink import PAPER_LEVEL, PX_PER_MM, ink_map
from vision.read.limbs import find_figures
from vision.read.networks import Maps, ink_maps
from vision.read.scale import Scale
from vision.read.tracing import point
from vision.read.writing import read_writing

# The network was trained on sheets up to about this much larger or smaller than it expects.
_SCALE_TOLERANCE = 0.13
# The landing error of a good fit, and the residual up to which a fit is good.
_LEAST_ERROR_MM = 0.8
_GOOD_RESIDUAL_MM = 0.12
# A mark in a lone photo is placed this much less exactly than one that is read alone as new ink.
_AMONG_OLD_INK = 1.2
# Without a crease to see, the middle of the paper stands in, and people fold this far from it.
_UNSEEN_CREASE_ERROR_MM = 5.0
_BARE_CREASE_ERROR_MM = 2.0
_LEAST_EDGE_SHARE, _LOST_EDGES_ERROR_MM = 0.65, 3.0
# Three sides fit well enough, but leave the sheet's size and slant loose.
_THREE_SIDES_SHARE, _UNSEEN_SIDE_ERROR_MM = 0.82, 5.0


@dataclass(frozen=True)
class Reading:
    page: Page
    scale: Scale
    maps: Maps
    sheet: Sheet

    @property
    def notes(self) -> tuple[str, ...]:
        """What the players should know about how this was read."""
        notes = [self.scale.note] if self.scale.note else []
        loose_fit = error_mm(self.page) > 1.5 * _LEAST_ERROR_MM
        if loose_fit and self.page.corners_cut_off:
            notes.append("Part of the sheet is out of the picture. Take it again with all four corners in.")
        if not self.page.crease_seen:
            notes.append("No crease shows, so the middle of the paper is used. Draw a line over the crease.")
        elif not self.page.fit.crease_drawn:
            notes.append("The crease is faint, so more calls are close. Draw a line over it.")
        elif loose_fit and not self.page.corners_cut_off:
            notes.append(
                "The paper's edges are not straight, so more calls are close. Smooth it flat if you can."
            )
        if blur_mm(self.page) > SOFT_MM:
            notes.append("The photo is a little blurred, so a mark may be missed. A sharper one is safer.")
        (west_x, west_y), (east_x, east_y) = self.page.to_px(self.page.crease_mm)
        if abs(east_y - west_y) > abs(east_x - west_x):
            notes.append(f"Top is the half on the {'left' if east_y < west_y else 'right'} of the photo.")
        return tuple(notes)


def read_photo(
    photo: Photo, rules: HouseRules, paper_mm: tuple[float, float] | None = None, *, one_army: bool = False
) -> Reading:
    return read_page(find_page(photo), rules, paper_mm, one_army=one_army)


def read_page(
    page: Page, rules: HouseRules, paper_mm: tuple[float, float] | None = None, *, one_army: bool = False
) -> Reading:
    expect_a_fair_photo(page)
    if paper_mm:
        page = replace(page, scale=scale.factor_for(paper_mm, page.size_mm))
    maps = ink_maps(flat_ink(page))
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
    _expect_a_battle(page, sheet, one_army)
    return Reading(page, found, maps, sheet)


def flat_ink(page: Page, flat: Flat | None = None) -> Flat:
    flat = flat or page.flat(PX_PER_MM)
    ink = ink_map(flat.pixels, flat.origin_px[1])
    ink[flat.beyond(page.corners_mm)] = PAPER_LEVEL
    return replace(flat, pixels=ink)


def read_sheet(page: Page, maps: Maps, rules: HouseRules, found: list[Circle] | None = None) -> Sheet:
    paper = Paper(tuple(map(point, page.corners_mm)))
    circles = _named(find_circles(maps) if found is None else found)
    heads = {name: circle for name, circle in circles.items() if not circle.is_mine}
    figures, writings = find_figures(maps, heads), read_writing(maps, heads, rules)
    pieces = [
        SeenPiece(figures[name][0], head.confidence, head.struck, figures[name][1:], **vars(writings[name]))
        for name, head in heads.items()
    ]
    pieces += [
        SeenPiece(Mine(name, point(mine.centre), round(mine.radius_mm, 3)), mine.confidence, mine.struck)
        for name, mine in circles.items()
        if mine.is_mine
    ]
    forts = [(outline, confidence) for outline, confidence in find_forts(maps) if confidence > 1 - CERTAIN]
    pieces += [
        SeenPiece(Fort(f"fort{i}", outline), confidence) for i, (outline, confidence) in enumerate(forts, 1)
    ]
    marks = (*find_crosses(maps), *find_arrows(maps, heads, paper, rules))
    return Sheet(paper.outline, tuple(pieces), marks, _AMONG_OLD_INK * error_mm(page))


def _named(circles: list[Circle]) -> dict[str, Circle]:
    """n1, n2, s1 and so on from left to right, with mines as nm1 and suspicions last."""
    counts: Counter[str] = Counter()
    named = {}
    for circle in sorted(circles, key=lambda each: (each.confidence < BELIEVED, each.centre[0])):
        prefix = side_of(point(circle.centre))[0] + "m" * circle.is_mine
        counts[prefix] += 1
        named[f"{prefix}{counts[prefix]}"] = circle
    return named


def error_mm(page: Page) -> float:
    if not page.crease_seen:
        return _UNSEEN_CREASE_ERROR_MM
    if page.corners_cut_off > 1 and page.fit.edge_share < _THREE_SIDES_SHARE:
        return _UNSEEN_SIDE_ERROR_MM
    least_mm = _LEAST_ERROR_MM if page.fit.crease_drawn else _BARE_CREASE_ERROR_MM
    if page.fit.edge_share < _LEAST_EDGE_SHARE:
        return _LOST_EDGES_ERROR_MM
    return least_mm + 1.5 * max(0.0, page.fit.residual_mm - _GOOD_RESIDUAL_MM)


def _expect_a_battle(page: Page, sheet: Sheet, one_army: bool) -> None:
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
