"""`foldwar demo`: a short battle, really read from photos that ship with Foldwar."""

import click

from foldwar.cli.referee.output import Commentary, assume
from rules.referee.setup import SetupOptions
from samples.photos import DEMO_RULES, demo_photos
from vision.decode import decode_page
from vision.report.refereeing import Table


@click.command()
def demo() -> None:
    """Watch Foldwar referee a short battle from its bundled, rendered photos."""
    setup, *turns = demo_photos()
    commentary, answer = Commentary(), assume(click.echo)
    table = Table.set_up(decode_page(setup), SetupOptions(DEMO_RULES), None, answer)
    commentary.opening(table.record)
    for number, photo in enumerate(turns, 1):
        commentary.photo(f"Photo {number} of {len(turns)}")
        before = table.record
        outcome = table.look(decode_page(photo), answer)
        commentary.turn(before, outcome.record, outcome)
    commentary.closing(table.record)
    click.echo("\nNow fold a sheet of your own, and run `foldwar serve`.")
