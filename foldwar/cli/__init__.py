"""The `foldwar` command: one file a subcommand, each imported only when it is run."""

from importlib import import_module

import click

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
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="foldwar")
def main() -> None:
    """A camera referee for the paper game Pencil Wars."""
