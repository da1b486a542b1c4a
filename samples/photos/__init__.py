"""The sample photos that ship with Foldwar. All are rendered, by `python -m samples.generator.shipped`."""

from importlib.resources import files

TITLES = {
    "first-battle": "A first battle",
    "mines-and-forts": "Mines and forts",
    "freehand": "Drawn without a coin",
    "long-battle": "A long, messy battle",
    "webcam": "From a webcam",
    "scan": "From a scanner",
}


def sample_photo(name: str) -> bytes:
    return (files(__name__) / f"{name}.jpg").read_bytes()
