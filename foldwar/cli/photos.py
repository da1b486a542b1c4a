"""The photo arguments of the subcommands that read sheets."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path

import click

_PICTURES = {
    ".jpg",
    ".jpeg",
    ".png",
    ".webp",
    ".heic",
    ".heif",
    ".avif",
    ".bmp",
    ".gif",
    ".tif",
    ".tiff",
    ".pdf",
}


def photo_files(arguments: Iterable[str]) -> list[str]:
    """Opens out folders, and the wildcards that a Windows shell leaves alone. The rest stay as given."""
    files = []
    for argument in arguments:
        path, found = Path(argument), []
        try:
            if path.is_dir():
                pictures = [each for each in path.iterdir() if each.suffix.lower() in _PICTURES]
                found = [str(each) for each in pictures if not each.name.startswith(".")]
            elif not path.exists():
                found = glob.glob(argument)  # noqa: PTH207 - the pattern may be absolute
        except OSError:
            # Reading it will say what is wrong.
            pass
        files += sorted(found, key=_as_numbered) or [argument]
    return files


def _as_numbered(name: str) -> str:
    """So that turn 2 comes before turn 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.lower())


def _paper_size(
    context: click.Context, option: click.Parameter, text: str | None
) -> tuple[float, float] | None:
    from vision.read.scale import paper_size_mm

    try:
        return paper_size_mm(text) if text else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


paper_option = click.option(
    "--paper",
    metavar="SIZE",
    callback=_paper_size,
    help="The paper's size, such as a4, letter or 210x297. Otherwise it is measured by the coins.",
)
