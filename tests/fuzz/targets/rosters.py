"""A roster is refused, or else gives names of one line each."""

from contextlib import contextmanager

from rules.campaign import LedgerError
from rules.campaign.roster import parse_roster
from rules.text import decode_text

_SEEDS = (
    "Ann\r\nBen\r\nCara\r\n",
    "Players: Ann, Ben, Cara and Dev",
    'sep=;\nName;Vorname;Klasse\n"Stone";Ada;5b\nTotal;;\n',
    "Student\tStudent Name\n1041\tAda Stone\n1042\tBen Ode\n",
    "| Player | Wins |\n| --- | --- |\n| Ann | 0 |\n",
    "1. Ann <ann@example.org>\n2. Ben\n- 戦\n",
)


@contextmanager
def target():
    yield [seed.encode() for seed in _SEEDS], check


def check(data):
    text = decode_text(data)
    names = [_names(text), _names(text, [len(data) % 3], len(data) % 2 == 0)]
    assert all(name.strip() and "\n" not in name for found in names for name in found)
    return bool(names[0])


def _names(text, *chosen):
    try:
        return parse_roster(text, *chosen).names()
    except LedgerError:
        return []
