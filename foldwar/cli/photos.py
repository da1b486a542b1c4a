"""The photo arguments of the subcommands that read sheets."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path

import click

# Raw files are listed so that they get their advice, and are not passed over in silence.
_PICTURES = re.compile(r"\.(jpe?g?|jfif|png|webp|hei[cf]|avif|bmp|gif|tiff?|pdf|dng)", re.IGNORECASE)


def photo_files(arguments: Iterable[str]) -> list[str]:
    """Opens out folders, and the wildcards that a Windows shell leaves alone. The rest stay as given."""
    files = []
    for argument in arguments:
        path, found = Path(argument), []
        try:
            if path.is_dir():
                found = _photos_in(path)
            elif not path.exists():
                found = glob.glob(argument)  # noqa: PTH207 - the pattern may be absolute
        except OSError:
            # Reading it will say what is wrong.
            pass
        files += sorted(found, key=_as_numbered) or [argument]
    return files


def _photos_in(folder: Path) -> list[str]:
    """Lists a folder's own photos, and names each subfolder, whose photos someone may be expecting too."""
    shown = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    for subfolder in filter(Path.is_dir, shown):
        click.echo(f"Skipped the subfolder {subfolder}. To read it too, name it as well.", err=True)
    return [str(each) for each in shown if _PICTURES.fullmatch(each.suffix) and each.is_file()]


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
