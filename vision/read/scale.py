"""How large the sheet really is: by the coins where they can be trusted, else by the paper."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vision.read.circles import Circle

# Commonest first, which settles ties between papers of one shape.
PAPERS_MM = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "notebook": (203.2, 266.7),
    "legal": (215.9, 355.6),
    "a5": (148.0, 210.0),
    "a3": (297.0, 420.0),
    "b5": (176.0, 250.0),
    "half-letter": (139.7, 215.9),
    "tabloid": (279.4, 431.8),
}
_USUAL = ("a4", "letter", "legal")
# A ring traced round a coin is wider than the coin by about this.
_TRACING_MM = 1.0
# Traced rings are round and all alike, to within these shares of their radius.
_ROUGHEST_TRACED = 0.018
_MOST_UNLIKE = 0.035
_SAME_SHAPE = 0.03
_SAME_SIZE = 0.06


@dataclass(frozen=True)
class Scale:
    factor: float  # true millimetres for each one as read
    source: Literal["coins", "paper", "given"]
    paper: str | None
    note: str | None = None


def paper_size_mm(text: str) -> tuple[float, float]:
    """The short and long sides of a paper given by name or as "210x297"."""
    name = text.strip().lower()
    if name in PAPERS_MM:
        return PAPERS_MM[name]
    number = r"(\d{2,3}(?:[.,]\d+)?)"
    if match := re.fullmatch(rf"{number} *[x*] *{number} *(?:mm)?", name):
        short, long = sorted(float(side.replace(",", ".")) for side in match.groups())
        if short >= 80 and long <= 600:
            return short, long
    choices = f"{', '.join(PAPERS_MM)}, or its sides in millimetres from 80 to 600, such as 210x297"
    raise ValueError(f"{text!r} is not a paper size. Give one of {choices}.")


def measure(
    size_mm: tuple[float, float], circles: list[Circle], coin_mm: float, is_scan: bool = False
) -> Scale:
    """`size_mm` and the circles are as read, at whatever scale was guessed."""
    shape_errors = {
        name: abs(np.log(long / short * size_mm[0] / size_mm[1])) for name, (short, long) in PAPERS_MM.items()
    }
    factors = {name: factor_for(paper, size_mm) for name, paper in PAPERS_MM.items()}
    radius_mm = _traced_radius_mm(circles)
    if radius_mm is None:
        paper = min(_USUAL, key=shape_errors.__getitem__)
        return _by_paper(factors[paper], paper, "The heads were drawn without a coin")
    by_coins = (coin_mm + _TRACING_MM) / 2 / radius_mm
    size_errors = {
        name: abs(np.log(factors[name] / by_coins)) for name in PAPERS_MM if shape_errors[name] < _SAME_SHAPE
    }
    if not size_errors:
        return Scale(by_coins, "coins", None)
    paper = min(size_errors, key=size_errors.__getitem__)
    if size_errors[paper] < _SAME_SIZE:
        # Once the coins have told which paper it is, its size is more exact than any tracing.
        return Scale(factors[paper] if size_errors[paper] < _SAME_SIZE * 0.6 else by_coins, "coins", paper)
    if is_scan:
        # A scanner's glass may be larger than the sheet on it.
        return Scale(by_coins, "coins", None)
    paper = next((name for name in _USUAL if name in size_errors), paper)
    return _by_paper(factors[paper], paper, "The heads are not the size of the coin in the rules")


def factor_for(paper_mm: tuple[float, float], size_mm: tuple[float, float]) -> float:
    return float(np.sqrt(np.prod(paper_mm) / np.prod(size_mm)))


def _by_paper(factor: float, paper: str, why: str) -> Scale:
    return Scale(factor, "paper", paper, f"{why}, so sizes go by the paper, taken to be {paper.title()}.")


def _traced_radius_mm(circles: list[Circle]) -> float | None:
    clear = [circle for circle in circles if circle.confidence > 0.6]
    radii = np.array([circle.radius_mm for circle in clear if circle.roughness < _ROUGHEST_TRACED])
    if len(radii) < 2:
        return None
    alike = radii[np.abs(radii / np.median(radii) - 1) < _MOST_UNLIKE]
    return float(alike.mean()) if len(alike) >= max(2, 0.4 * len(clear)) else None
