"""The `foldwar` command: each subcommand is a file or a folder's `command.py`, imported only when run."""

import os
from importlib import import_module

import click

from foldwar.cli.terminal import print_any_name

# The fold's matrices are small, so more threads would only spin and take the core from another photo.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SUBCOMMANDS: tuple[str, ...] = (
    "score",
    "referee",
    "demo",
    "serve",
    "backup",
    "replay",
    "simulate",
    "side",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        module = import_module(f"{__name__}.{cmd_name}")
        if hasattr(module, "__path__"):
            module = import_module(f"{module.__name__}.command")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="foldwar")
def main() -> None:
    """A camera referee for the paper game Pencil Wars."""
    print_any_name()
