"""A recorded battle drawn as a clean sheet, with no photo."""

from PIL import Image, ImageDraw, ImageFont

from rules.battle import FortState, Soldier
from rules.record import Record
from rules.sheet import Cross, Mark, Mine, Point, Polyline, Side, fold

_LONG_SIDE_PX = 1400
# Pillow does not smooth lines, so the sheet is drawn larger and reduced.
_OVERSAMPLING = 2
_MARGIN_MM = 8.0
_PEN_MM = 0.6

_TABLE, _PAPER, _FADED, _LANDING = "#dcd8d0", "#ffffff", "#b8b8b8", "#1a1a1a"
_INK = {Side.NORTH: "#1f5fbf", Side.SOUTH: "#c2410c"}


def draw_sheet(record: Record) -> Image.Image:
    """North is at the top. The latest mark is in colour, with where it landed; what is gone is grey."""
    battle = record.battle
    canvas = _Canvas(battle.paper.outline)
    steps = record.steps_on_this_sheet
    for step in steps[:-1]:
        if mark := step.mark:
            _draw_mark(canvas, mark, _FADED)
    for fort_state in battle.forts:
        _draw_fort(canvas, fort_state)
    for mine in battle.mines:
        _draw_mine(canvas, mine)
    for soldier in sorted(battle.soldiers, key=lambda soldier: soldier.life > 0):
        _draw_soldier(canvas, soldier)
    if steps and (mark := steps[-1].mark):
        _draw_mark(canvas, mark, _INK[mark.side])
        if isinstance(mark, Cross):
            canvas.circle(fold(mark.at), battle.rules.cross_radius_mm, _LANDING, filled=True)
        else:
            canvas.strokes(tuple(tuple(map(fold, dash)) for dash in mark.dashes), _LANDING)
    return canvas.image.reduce(_OVERSAMPLING)


class _Canvas:
    """A folded sheet to draw on in millimetres."""

    def __init__(self, outline: Polyline) -> None:
        xs, ys = zip(*outline, strict=True)
        self._left_mm, self._top_mm = min(xs) - _MARGIN_MM, min(ys) - _MARGIN_MM
        size_mm = (max(xs) + _MARGIN_MM - self._left_mm, max(ys) + _MARGIN_MM - self._top_mm)
        self._px_per_mm = _LONG_SIDE_PX * _OVERSAMPLING / max(size_mm)
        self.image = Image.new("RGB", (self._px(size_mm[0]), self._px(size_mm[1])), _TABLE)
        self._draw = ImageDraw.Draw(self.image)
        self._font = ImageFont.load_default(self._px(8))
        self._draw.polygon([self._at(corner) for corner in outline], fill=_PAPER)
        self.strokes((((min(xs), 0), (max(xs), 0)),), _FADED)

    def strokes(self, polylines: tuple[Polyline, ...], colour: str) -> None:
        for line in filter(None, polylines):
            self._draw.line([self._at(point) for point in line], colour, self._px(_PEN_MM), "curve")

    def circle(self, centre: Point, radius_mm: float, colour: str, *, filled: bool = False) -> None:
        fill = colour if filled else None
        self._draw.circle(self._at(centre), self._px(radius_mm), fill, colour, self._px(_PEN_MM))

    def cross(self, centre: Point, half_mm: float, colour: str) -> None:
        x, y = centre
        self.strokes(
            tuple(((x - half_mm, y - dy), (x + half_mm, y + dy)) for dy in (half_mm, -half_mm)), colour
        )

    def text(self, centre: Point, words: str, colour: str) -> None:
        self._draw.text(self._at(centre), words, colour, self._font, anchor="mm")

    def _at(self, point: Point) -> Point:
        return ((point[0] - self._left_mm) * self._px_per_mm, (point[1] - self._top_mm) * self._px_per_mm)

    def _px(self, length_mm: float) -> int:
        return max(1, round(length_mm * self._px_per_mm))


def _draw_soldier(canvas: _Canvas, soldier: Soldier) -> None:
    figure = soldier.figure
    colour = _INK[soldier.side] if soldier.life else _FADED
    canvas.circle(figure.head, figure.radius_mm, colour)
    canvas.strokes(figure.body, colour)
    canvas.strokes(figure.arms, _FADED if soldier.arm_turns else colour)
    canvas.strokes(figure.legs, _FADED if soldier.lame else colour)
    canvas.text(
        figure.head, soldier.kind.letter + soldier.label.removeprefix(soldier.kind.title).strip(), colour
    )
    if soldier.life:
        canvas.text((figure.head[0] + figure.radius_mm + 5, figure.head[1]), str(soldier.life), colour)
    else:
        canvas.cross(figure.head, figure.radius_mm, colour)


def _draw_mine(canvas: _Canvas, mine: Mine) -> None:
    canvas.circle(mine.centre, mine.radius_mm, _INK[mine.side])
    canvas.circle(mine.centre, 1.5, _INK[mine.side], filled=True)


def _draw_fort(canvas: _Canvas, fort_state: FortState) -> None:
    colour = _INK[fort_state.fort.side] if fort_state.life else _FADED
    canvas.strokes(((*fort_state.fort.outline, fort_state.fort.outline[0]),), colour)
    canvas.text(fort_state.fort.centre, str(fort_state.life), colour)


def _draw_mark(canvas: _Canvas, mark: Mark, colour: str) -> None:
    if isinstance(mark, Cross):
        canvas.cross(mark.at, 2.5, colour)
    else:
        canvas.strokes(mark.dashes, colour)
