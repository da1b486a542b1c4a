"""The referee, from generated photos. Each is turned, lit and bent afresh."""

import copy
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules.battle import Shoot
from rules.house import CLASSIC
from rules.referee.questions import likeliest
from rules.referee.setup import SetupOptions
from rules.sheet import Cross, Side, fold
from samples.generator import camera
from samples.generator.battle import PaperBattle
from samples.generator.drawing import Role
from samples.generator.strokes import heading
from tests.vision.photos import SMALL_PHONE, TIDY, played
from tests.vision.table import Table
from vision.change import Snapshot
from vision.decode import Photo
from vision.errors import Unreadable
from vision.report import pictures

RULES = replace(CLASSIC, soldiers=("knight", "archer", "bomber"))
KNIGHT, ARCHER, BOMBER = "s1", "s2", "s3"


def assume(question, page):
    return likeliest(question)


class Game:
    """A battle on paper, and the referee who watches it."""

    def __init__(self, seed=40):
        self.paper = PaperBattle(seed, RULES, TIDY)
        view = camera.random_view(
            self.paper.camera_rng, self.paper.drawing.paper, SMALL_PHONE, quarter_turns=0
        )
        self.table = Table.set_up(
            Photo(self.paper.shot(SMALL_PHONE, view).pixels), SetupOptions(RULES), None, assume
        )

    def look(self, spoil=lambda pixels, shot: pixels):
        shot = self.paper.shot(SMALL_PHONE)
        return self.table.look(Photo(spoil(shot.pixels, shot)), assume)

    def spot(self, soldier_id, away_mm, room_mm=6):
        """The emptiest place on his half at that distance from him."""
        soldier = self.paper.battle.soldier(soldier_id)
        half = self.paper.halves[soldier.side]
        ring = [soldier.figure.head + heading(angle) * away_mm for angle in np.arange(0, 6.28, 0.1)]
        fitting = [at for at in ring if (half.fits(at, room_mm) if room_mm else half.fits_soldier(at))]
        return tuple(max(fitting, key=self.paper.drawing.clearance_mm).tolist())

    def lives(self):
        def of(battle):
            return sorted((each.side, each.kind.name, each.life) for each in battle.soldiers)

        return of(self.table.record.battle), of(self.paper.battle)


@pytest.fixture(scope="module")
def opening():
    return Game()


@pytest.fixture
def game(opening):
    game = copy.copy(opening)
    game.paper, game.table = copy.deepcopy(opening.paper), copy.copy(opening.table)
    return game


def only_turn(outcome):
    (turn,) = outcome.turns
    return turn.step.action


def test_a_battle_is_followed_through_a_stored_snapshot(game):
    for _ in range(4):
        game.table.last = Snapshot.from_bytes(game.table.last.to_bytes())
        drawn = game.paper.random_turn()
        assert only_turn(game.look()).do == drawn.do
    read, true = game.lives()
    assert read == true


def test_bookkeeping_and_doodles_are_no_turn(game):
    half, circles = game.paper.halves[Side.SOUTH], game.paper.circles
    half.artist.write_life(circles[KNIGHT], 4)
    half.artist.scribble_limb(circles[ARCHER], Role.LEG)
    half.artist.doodle(half.free_spot(14, 40))
    assert game.look().status == "nothing_new"


def test_a_note_of_the_landing_is_no_turn(game):
    at = game.spot(KNIGHT, 40)
    game.paper.attack(KNIGHT, at)
    assert math.dist(only_turn(game.look()).at, at) < 3
    game.paper.halves[Side.NORTH].artist.cross(np.array(fold(at)))
    assert game.look().status == "nothing_new"


def test_a_thrown_mine(game):
    at = game.spot(BOMBER, 50, room_mm=12)
    game.paper.throw(BOMBER, at)
    throw = only_turn(game.look())
    assert (throw.do, math.dist(throw.at, at) < 3) == ("throw", True)


@pytest.mark.parametrize("erases", [False, True])
def test_a_move(game, erases):
    artist = game.paper.halves[Side.SOUTH].artist
    artist.hand = replace(artist.hand, erases=erases)
    to = game.spot(KNIGHT, 24, room_mm=0)
    game.paper.move(KNIGHT, to)
    move = only_turn(game.look())
    assert (game.table.record.battle.soldier(move.by).kind.name, math.dist(move.to, to) < 3) == (
        "knight",
        True,
    )


def test_an_erased_soldier_is_still_being_drawn(game):
    game.paper.circles[KNIGHT].erased = True
    assert game.look().status == "still_drawing"


def test_an_unfinished_arrow_waits_for_the_rest(game):
    head, paper = game.paper.circles[ARCHER].at, game.paper.drawing.paper
    angle = max(np.arange(0, 6.28, 0.2), key=lambda each: paper.room_mm(head, heading(each)))
    game.paper.shoot(ARCHER, angle)
    ink = game.paper.drawing.inks[-1]
    whole, ink.strokes = ink.strokes, ink.strokes[:1]
    assert game.look().status == "still_drawing"
    ink.strokes = whole
    assert isinstance(only_turn(game.look()), Shoot)


def test_forgotten_photos(game):
    drawn = [game.paper.random_turn().do for _ in range(3)]
    assert sorted(turn.step.action.do for turn in game.look().turns) == sorted(drawn)
    read, true = game.lives()
    assert read == true


def test_an_illegal_mark_is_void_for_good(game):
    too_far = game.spot(KNIGHT, 100)
    game.paper.attack(KNIGHT, too_far, counts=False)
    refused = game.look()
    assert (refused.status, refused.refusals[0].reason, refused.turns) == ("refused", "too_far", ())
    game.paper.attack(KNIGHT, game.spot(KNIGHT, 40))
    assert only_turn(game.look()).do == "attack"

    sheet = pictures.clean_sheet(game.table.page)
    painted = pictures.erase_ink(sheet, [line for void in game.table.record.void_ink for line in void.ink])
    shown, hidden = (
        pictures.evidence(each, Cross(too_far), (), RULES.mark_sizes) for each in (sheet, painted)
    )
    crossing = np.s_[232:248, 232:248, 0]
    assert (hidden[crossing].astype(int) - shown[crossing]).max() > 100


def covered_by(colour):
    def cover(pixels, shot):
        corners = shot.view.to_px([[-130, 5], [130, 5], [130, 125], [-130, 125]])
        inset = corners.mean(axis=0) + (corners - corners.mean(axis=0)) * 0.76
        return cv2.fillPoly(pixels.copy(), [inset.astype(np.int32)], colour(pixels, shot))

    return cover


def paper_colour(pixels, shot):
    x, y = shot.view.to_px([0, 8])[0].astype(int)
    return pixels[y, x].tolist()


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda pixels, shot: cv2.GaussianBlur(pixels, (0, 0), 1.1 * shot.px_per_mm), "blurred"),
        (covered_by(lambda pixels, shot: (90, 120, 190)), "covered"),
        (covered_by(paper_colour), "covered"),
        (lambda pixels, shot: played(41, 0, RULES).shot(SMALL_PHONE).pixels, "other_sheet"),
    ],
)
def test_an_unfit_photo_is_turned_down_and_changes_nothing(game, spoil, reason):
    game.paper.random_turn()
    before = (game.table.record, id(game.table.last))
    with pytest.raises(Unreadable) as raised:
        game.look(spoil)
    assert (raised.value.reason, (game.table.record, id(game.table.last))) == (reason, before)


@pytest.mark.parametrize("tint", [(0.75, 0.55, 0.45), (0.45, 0.55, 0.75)], ids=["blue", "orange"])
def test_a_turn_is_read_through_a_tinted_shadow(game, tint):
    def shade(pixels, shot):
        corners = shot.view.to_px([[-130, 10], [130, 10], [130, 150], [-130, 150]]).astype(np.int32)
        light = cv2.fillPoly(np.ones(pixels.shape, np.float32), [corners], tint)
        return (pixels * cv2.blur(light, (15, 15))).astype(np.uint8)

    at = game.spot(KNIGHT, 40, room_mm=18)
    game.paper.attack(KNIGHT, at)
    assert math.dist(only_turn(game.look(shade)).at, at) < 3


def test_joining_midway_and_carrying_over_to_a_sheet_turned_round():
    def photo(battle, quarter_turns):
        view = camera.random_view(battle.camera_rng, battle.drawing.paper, SMALL_PHONE, quarter_turns)
        return Photo(battle.shot(SMALL_PHONE, view).pixels)

    crowded, fresh = PaperBattle(42, RULES, TIDY), PaperBattle(43, RULES, TIDY)
    for battle in (crowded, fresh):
        for name, life in ((KNIGHT, 2), (ARCHER, 1)):
            battle.halves[Side.SOUTH].artist.write_life(battle.circles[name], life)
    table = Table.set_up(photo(crowded, 0), SetupOptions(RULES), None, assume)
    table.carry_over(photo(fresh, 2), assume)
    knight = next(each for each in table.record.battle.living(Side.SOUTH) if each.kind.name == "knight")
    assert (knight.life, math.dist(knight.figure.head, fresh.circles[KNIGHT].at) < 3) == (2, True)


def test_a_damaged_snapshot_says_what_to_do():
    with pytest.raises(Unreadable, match="Carry the battle over"):
        Snapshot.from_bytes(b'{"format": 1}\nnot a picture')
