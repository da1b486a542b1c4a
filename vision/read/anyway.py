"""Reading a page that the players say is a battle, whether or not it looks like one."""

from dataclasses import replace

from rules.house import HouseRules
from vision.errors import Unreadable
from vision.page import Page
from vision.read import scale
from vision.read.networks import ink_maps
from vision.read.sheet import Reading, flat_ink, read_page, read_sheet


def read_anyway(page: Page, rules: HouseRules, paper_mm: tuple[float, float] | None = None) -> Reading:
    try:
        return read_page(page, rules, paper_mm)
    except Unreadable:
        # With no soldiers found, there are no coins to measure the paper by.
        found = scale.measure(page.size_mm, [], rules.coin_mm)
        if paper_mm:
            found = scale.Scale(scale.factor_for(paper_mm, page.size_mm), "given", None)
        page = replace(page, scale=page.scale * found.factor)
        maps = ink_maps(flat_ink(page))
        return Reading(page, found, maps, read_sheet(page, maps, rules))
