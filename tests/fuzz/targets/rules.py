"""House rules are refused, or else can be written and read back."""

from contextlib import contextmanager

from rules.house import PRESETS, RulesError, rules_from_toml, rules_to_toml
from tests.fuzz.targets.records import FIXTURES


@contextmanager
def target():
    typed = (FIXTURES / "house-rules.toml").read_text(encoding="utf-8")
    spelt_out = rules_to_toml(PRESETS["everything"])
    yield [typed.encode(), typed.encode("utf-16"), spelt_out.encode(), b"Sudden death = yes\r\n"], check


def check(data):
    try:
        rules = rules_from_toml(data)
    except RulesError as error:
        str(error).encode()
        return False
    assert rules_from_toml(rules_to_toml(rules).encode()) == rules
    return True
