"""`foldwar demo`: a short battle, really read from photos that ship with Foldwar."""

import click

from foldwar import Referee
from foldwar.cli.referee import output
from samples.photos import DEMO_RULES, demo_photos


@click.command()
def demo() -> None:
    """Watch Foldwar referee a short battle from its bundled, rendered photos."""
    referee, photos = Referee(DEMO_RULES, assume=True), demo_photos()
    for number, photo in enumerate(photos):
        if number:
            output.announce(f"Photo {number} of {len(photos) - 1}")
        output.tell(referee, output.answered(referee, referee.photo(photo)), assumed=True)
    click.echo(f"\n{referee.scoreboard}")
    click.echo("\nNow fold a sheet of your own, and run `foldwar serve`.")
