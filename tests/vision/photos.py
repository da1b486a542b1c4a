"""Generated photos that several tests share."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from rules.house import CLASSIC
from samples.generator import camera
from samples.generator.battle import PaperBattle
from samples.generator.hands import tidy
from samples.generator.scenes import Style
from samples.generator.sets import as_jpeg
from samples.generator.truth import truth

TIDY = Style(0, habit=tidy)
SMALL_PHONE = replace(camera.PHONE, size_px=(1440, 1080))


def played(seed, turns, rules=CLASSIC, style=TIDY):
    battle = PaperBattle(seed, rules, style)
    for _ in range(turns):
        battle.random_turn()
    battle.catch_up()
    return battle


@cache
def battle_photo():
    """A JPEG and its truth."""
    battle = played(21, 6, replace(CLASSIC, mines=1, fort=True))
    shot = battle.shot(SMALL_PHONE)
    return as_jpeg(shot), truth(battle.drawing, shot)


def pixels_of(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def jpeg_of(pixels):
    return cv2.imencode(".jpg", pixels)[1].tobytes()


def blank_sheet():
    table = np.full((900, 1200, 3), (60, 90, 130), np.uint8)
    return jpeg_of(cv2.rectangle(table, (200, 150), (1050, 750), (235, 235, 235), cv2.FILLED))
