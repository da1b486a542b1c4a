"""`foldwar demo`: a short battle, really read from photos that ship with Foldwar."""

import click

from foldwar.cli.referee.output import Commentary, assume
from foldwar.photo_battle import PhotoBattle
from rules.referee.setup import SetupOptions
from samples.photos import DEMO_RULES, demo_photos
from vision.decode import decode_page


@click.command()
def demo() -> None:
    """Watch Foldwar referee a short battle from its bundled, rendered photos."""
    setup, *turns = demo_photos()
    commentary, answer = Commentary(), assume(click.echo)
    table = PhotoBattle(SetupOptions(DEMO_RULES))
    table.play(decode_page(setup), answer)
    assert table.record
    commentary.opening(table.record)
    for number, photo in enumerate(turns, 1):
        commentary.photo(f"Photo {number} of {len(turns)}")
        before = table.record
        outcome = table.play(decode_page(photo), answer)
        commentary.turn(before, table.record, outcome)
    commentary.closing(table.record)
    click.echo("\nNow fold a sheet of your own, and run `foldwar serve`.")
