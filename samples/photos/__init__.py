"""The photos that ship with Foldwar. All are rendered, by `python -m samples.generator.shipped`."""

from dataclasses import replace
from importlib.resources import files

from rules.house import CLASSIC

TITLES = {
    "first-battle": "A first battle",
    "mines-and-forts": "Mines and forts",
    "freehand": "Drawn without a coin",
    "long-battle": "Fought to the end",
    "webcam": "From a webcam",
    "scan": "From a scanner",
}
# Sudden death with three a side, since no preset is over quickly enough.
DEMO_RULES = replace(CLASSIC, sudden_death=True, soldiers=("knight", "ninja", "archer"))


def sample_photo(name: str) -> bytes:
    return (files(__name__) / f"{name}.jpg").read_bytes()


def demo_photos() -> list[bytes]:
    """The set-up, then one photo a turn, to a win."""
    return [
        each.read_bytes() for each in sorted((files(__name__) / "demo").iterdir(), key=lambda each: each.name)
    ]
