from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.house import CLASSIC, RulesError, rules_from_table, rules_from_toml, rules_to_table

_SCRAPS = [
    "",
    "=",
    "[",
    "]]",
    '"',
    "\n",
    "\0",
    "-1",
    "1e999",
    "nan",
    "true",
    "[[kinds]]",
    "{}",
    "3,5",
    "\ufeff",
]


def flat(table, prefix=""):
    for key, value in table.items():
        yield from (
            flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [f"{prefix}{key} = {spelt(value)}"]
        )


def spelt(value):
    return str(value).lower() if isinstance(value, bool) else repr(value)


WHOLE = "\n".join(flat(rules_to_table(CLASSIC)))


def test_the_whole_file_is_the_classic_game():
    assert rules_from_toml(WHOLE.encode()) == CLASSIC


@settings(max_examples=200, derandomize=True, deadline=None)
@given(start=st.integers(0, len(WHOLE)), length=st.integers(0, 6), scrap=st.sampled_from(_SCRAPS))
def test_damaged_rules_are_read_or_explained(start, length, scrap):
    with suppress(RulesError):
        rules = rules_from_toml((WHOLE[:start] + scrap + WHOLE[start + length :]).encode())
        assert rules_from_table(rules_to_table(rules)) == rules
