"""House rules saved under a name."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from rules.house import HouseRules, rules_to_table
from rules.house.values import plain_word
from webapp.storage.models import RuleSetRow


def every(session: Session) -> list[RuleSetRow]:
    """The saved rule sets, in the order of their names."""
    return sorted(session.scalars(select(RuleSetRow)), key=lambda row: row.name.casefold())


def named(session: Session, name: str) -> RuleSetRow | None:
    """Finds a set as a preset is found: whatever the letter case, and however the words are joined."""
    return next((row for row in every(session) if plain_word(row.name) == plain_word(name)), None)


def save(session: Session, name: str, rules: HouseRules) -> RuleSetRow:
    """Adds a set, or replaces the one of that name. Battles and campaigns keep their own copies."""
    row = named(session, name) or RuleSetRow()
    row.name, row.rules_table = name, rules_to_table(rules)
    session.add(row)
    session.flush()
    return row
