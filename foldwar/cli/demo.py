"""`foldwar demo`: a short battle, really read from photos that ship with Foldwar."""

import click

from foldwar import Referee
from foldwar.cli.referee.output import Printer, answered
from samples.photos import DEMO_RULES, demo_photos


@click.command()
def demo() -> None:
    """Watch Foldwar referee a short battle from its bundled, rendered photos."""
    referee, photos = Referee(DEMO_RULES, assume=True), demo_photos()
    printer = Printer(referee)
    for number, photo in enumerate(photos):
        printer.announce(f"Photo {number} of {len(photos) - 1}")
        printer.tell(answered(referee, referee.photo(photo)))
    click.echo(f"\n{referee.scoreboard}")
    click.echo("\nNow fold a sheet of your own, and run `foldwar serve`.")
