"""Draws the photos that ship with Foldwar: `python -m samples.generator.shipped`."""

from dataclasses import replace
from pathlib import Path

import samples.photos
from rules.house import CLASSIC, HouseRules
from rules.sheet import Side
from samples.generator import camera
from samples.generator.battle import PaperBattle
from samples.generator.camera import Device
from samples.generator.hands import tidy
from samples.generator.scenes import Style
from samples.generator.sets import as_jpeg

_FOLDER = Path(samples.photos.__file__).parent
_SMALL_PHONE = replace(camera.PHONE, size_px=(1440, 1080), steepest_tilt=0.3, noise=0.004)
_TIDY = Style(0, habit=tidy)
_SUDDEN_DEATH = replace(CLASSIC, sudden_death=True)
_QUALITY = 76

# name: seed, rules, style, device, turns
SAMPLES: dict[str, tuple[int, HouseRules, Style, Device, int]] = {
    "first-battle": (11, CLASSIC, _TIDY, _SMALL_PHONE, 9),
    "mines-and-forts": (2, replace(CLASSIC, mines=3, fort=True), _TIDY, _SMALL_PHONE, 10),
    "freehand": (3, CLASSIC, Style(0, freehand=True), _SMALL_PHONE, 8),
    "long-battle": (14, _SUDDEN_DEATH, _TIDY, _SMALL_PHONE, 80),
    "webcam": (5, CLASSIC, _TIDY, camera.WEBCAM, 8),
    "scan": (6, CLASSIC, _TIDY, camera.SCANNER, 12),
}
DEMO_SEED = 12


def sample_battle(name: str) -> PaperBattle:
    seed, rules, style, _, turns = SAMPLES[name]
    played = PaperBattle(seed, rules, style)
    while played.battle.turns_played < turns and not played.battle.result:
        played.random_turn()
    played.catch_up()
    return played


def _photo(played: PaperBattle, device: Device) -> bytes:
    view = camera.random_view(
        played.camera_rng, played.drawing.paper, device, quarter_turns=int(device is camera.WEBCAM)
    )
    return as_jpeg(played.shot(device, view), _QUALITY)


def main() -> None:
    for name, (*_, device, _) in SAMPLES.items():
        (_FOLDER / f"{name}.jpg").write_bytes(_photo(sample_battle(name), device))
    demo = _FOLDER / "demo"
    demo.mkdir(exist_ok=True)
    for old in demo.iterdir():
        old.unlink()
    played = PaperBattle(DEMO_SEED, samples.photos.DEMO_RULES, _TIDY)
    (demo / "00.jpg").write_bytes(_photo(played, _SMALL_PHONE))
    while not played.battle.result:
        # The bottom player is the better shot, which keeps the battle short.
        played.random_turn(aim_mm=12 if played.battle.to_play is Side.NORTH else 4)
        (demo / f"{played.battle.turns_played:02}.jpg").write_bytes(_photo(played, _SMALL_PHONE))


if __name__ == "__main__":
    main()
