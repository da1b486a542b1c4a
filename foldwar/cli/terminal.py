"""Printing to a terminal, whatever its encoding."""

import sys

import click


def say(text: str = "", *, newline: bool = True, err: bool = False) -> None:
    """A name in a script that the terminal lacks is shown as question marks."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding), nl=newline, err=err)
