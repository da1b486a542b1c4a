"""The --data option of the subcommands that use the web app's database."""

from pathlib import Path

import click

from webapp.storage import default_data_dir

data_option = click.option(
    "--data",
    "data_dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_dir,
    callback=lambda _context, _option, folder: folder.expanduser().absolute(),
    help="The folder of campaigns, battles and photos.  [default: your user's data folder]",
)
