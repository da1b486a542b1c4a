"""`python -m foldwar` is the `foldwar` command."""

from foldwar.cli import main

main(prog_name="foldwar")
