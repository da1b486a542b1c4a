"""Reading a page that the players say is a battle, however poor the photo and whatever it seems to show."""

from dataclasses import replace

from rules.house import HouseRules
from vision.errors import Unreadable
from vision.page import Page
from vision.read import scale
from vision.read.circles import find_circles
from vision.read.networks import ink_maps
from vision.read.sheet import Reading, flat_ink, read_page, read_sheet


def read_anyway(page: Page, rules: HouseRules, paper_mm: tuple[float, float] | None = None) -> Reading:
    try:
        return read_page(page, rules, paper_mm)
    except Unreadable:
        if paper_mm:
            found = scale.Scale(scale.factor_for(paper_mm, page.size_mm), "given", None)
        else:
            found = scale.measure(page.size_mm, find_circles(ink_maps(flat_ink(page))), rules.coin_mm)
        page = replace(page, scale=page.scale * found.factor)
        maps = ink_maps(flat_ink(page))
        return Reading(page, found, maps, read_sheet(page, maps, rules))
