"""Options that several subcommands share."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rules.house import HouseRules


def _load_rules(context: click.Context, option: click.Parameter, preset_or_path: str) -> "HouseRules":
    # Imported late, so that --help does not wait for the geometry libraries.
    from rules.house import RulesError, load_rules

    try:
        return load_rules(preset_or_path)
    except RulesError as error:
        raise click.BadParameter(str(error)) from None


rules_option = click.option(
    "--rules",
    metavar="PRESET|FILE",
    default="classic",
    show_default=True,
    callback=_load_rules,
    help="House rules: classic, starter, sudden-death, everything, paper-war, or a TOML file.",
)
