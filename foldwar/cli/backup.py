"""`foldwar backup`: everything that the web app keeps, as one file."""

from pathlib import Path

import click

from foldwar.cli.data_option import data_option
from webapp.storage import StorageError
from webapp.storage.backup import back_up, dated_name, restore


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@data_option
@click.option(
    "--restore", "restoring", is_flag=True, help="Bring FILE back. What is there now is kept aside."
)
def backup(file: Path | None, data_dir: Path, restoring: bool) -> None:
    """Copy every campaign, battle and photo to one file.

    The server may be running. Without FILE, or if it is a folder, the copy is named by the date.
    """
    try:
        if not restoring:
            file = file or Path()
            target = file / dated_name("foldwar") if file.is_dir() else file
            back_up(data_dir, target)
            click.echo(f"Saved {target}")
        elif file is None:
            raise click.UsageError("Name the backup to bring back: foldwar backup --restore FILE")
        else:
            kept = restore(file, data_dir)
            click.echo(f"Restored {file}" + (f"\nWhat was there before is in {kept}" if kept else ""))
    except StorageError as error:
        raise click.ClickException(str(error)) from None
