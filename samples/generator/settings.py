"""Photographs a sheet in a hard setting: on a given table, on a pile, in shade or in coloured light."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from samples.generator import camera, light, tables
from samples.generator.camera import Device, Shot, View
from samples.generator.paper import Colours, Paper
from samples.generator.strokes import chance, pick

_POINTS_A_SIDE = 40


@dataclass(frozen=True)
class Setting:
    table: str  # one of tables.TABLES
    pile: bool = False
    wire: bool = False
    shade: bool = False
    coloured_light: bool = False


def random_setting(rng: Generator) -> Setting:
    return Setting(
        pick(rng, list(tables.TABLES)),
        pile=chance(rng, 0.3),
        wire=chance(rng, 0.15),
        shade=chance(rng, 0.25),
        coloured_light=chance(rng, 0.25),
    )


def shoot_in(
    rng: Generator, setting: Setting, sheet: Colours, paper: Paper, device: Device, view: View
) -> Shot:
    """A photo of the flat `sheet`, as `camera.shoot` takes it but in this setting."""
    corners_px = view.to_px(paper.corners)
    middle_px = corners_px.mean(axis=0)
    sides_mm = np.linspace(paper.corners, np.roll(paper.corners, -1, axis=0), _POINTS_A_SIDE, axis=1)
    rim_px = view.to_px(sides_mm.reshape(-1, 2))

    def laid_table(rng: Generator, size_px: tuple[int, int], px_per_mm: float) -> Colours:
        table = tables.TABLES[setting.table](rng, size_px[::-1], px_per_mm)
        if setting.pile:
            tables.add_sheets_underneath(rng, table, corners_px, px_per_mm)
        tables.add_shadow_under(rng, table, rim_px, px_per_mm)
        return table

    scene, px_per_mm = camera.photograph(rng, sheet, paper, view, laid_table)
    if setting.wire:
        west_px = rim_px[-_POINTS_A_SIDE:]
        inwards = middle_px - west_px.mean(axis=0)
        tables.add_wire(rng, scene, west_px, inwards / np.linalg.norm(inwards), px_per_mm)
    if setting.shade:
        tables.add_hard_shade(rng, scene, middle_px + rng.normal(0, 40 * px_per_mm, 2), px_per_mm)
    if setting.coloured_light:
        tables.add_coloured_light(rng, scene)
    pixels = light.captured(rng, light.lit(rng, scene, px_per_mm), device.blur_px, device.noise)
    return Shot(pixels, view, px_per_mm)
