"""House rules from a preset's name or a TOML file, however it was typed and saved."""

import json
import re
from pathlib import Path
from typing import cast

from rules.house.model import HouseRules
from rules.house.presets import PRESETS
from rules.house.table import rules_from_table, rules_to_table
from rules.house.values import RulesError, plain_word
from rules.text import decode_text, quoted, suggest

_MAX_FILE_BYTES = 1_000_000
# No rule's key has more than two dots, and tomllib's memory grows with the square of their number.
_MOST_DOTS_IN_A_KEY = 8

_WORD_PROCESSOR_MARKS = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ')
_SETTING = re.compile(r"(?P<key>\w[\w \t.-]*)=(?P<value>.*)")
_HEADING = re.compile(r"\[(?P<path>[^\[\]\"']+)\]\s*(#.*)?")
_STRING_OR_REMARK = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*+"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)


def load_rules(preset_or_path: str | Path) -> HouseRules:
    """The preset of that name, or else the rules in that TOML file. Raises RulesError."""
    for name, preset in PRESETS.items():
        if isinstance(preset_or_path, str) and plain_word(preset_or_path) == plain_word(name):
            return preset
    path = Path(preset_or_path)
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        hint = suggest(str(preset_or_path), PRESETS)
        raise RulesError(f"{quoted(preset_or_path)} is neither a file nor a preset. {hint}") from None
    except OSError as error:
        raise RulesError(f"{path} cannot be read: {error.strerror}. Give a preset or a TOML file.") from None
    try:
        return rules_from_toml(data)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None


def rules_from_toml(data: bytes) -> HouseRules:
    """Reads a house-rules file. Raises RulesError."""
    # Imported late: most runs use a preset, and scoring a photo should start quickly.
    import tomllib

    text = decode_text(data[:_MAX_FILE_BYTES])
    if len(data) > _MAX_FILE_BYTES or "\0" in text:
        raise RulesError("This is not a rules file. Save the rules as plain text, under 1 MB.")
    if not text.strip():
        raise RulesError("The file is empty. Write the rules to change, such as sudden_death = true.")
    lines = re.split(r"\r\n?|\n", text.translate(_WORD_PROCESSOR_MARKS))
    toml = "".join(f"{_as_toml(line.strip())}\n" for line in lines)
    _check_key_depth(toml)
    try:
        table = tomllib.loads(toml)
    except (ValueError, RecursionError) as error:
        raise RulesError(_syntax_advice(str(error), lines)) from None
    return rules_from_table(table)


def rules_to_toml(rules: HouseRules) -> str:
    """A rules file that spells out every number, and that `rules_from_toml` reads back as the same rules."""
    table = rules_to_table(rules)
    kinds = cast("dict[str, dict[str, object]]", table.pop("kinds"))
    sections = [_settings(table)]
    sections += [f"[kinds.{_as_value(name)}]\n{_settings(kind)}" for name, kind in kinds.items()]
    return "\n".join(sections)


def _settings(table: dict[str, object]) -> str:
    return "".join(f"{key} = {_as_value(value)}\n" for key, value in table.items())


def _as_value(value: object) -> str:
    """JSON spells these values as TOML does. Curly quotes are escaped, as reading would straighten them."""
    escapes = {mark: f"\\u{mark:04x}" for mark in _WORD_PROCESSOR_MARKS}
    return json.dumps(value, ensure_ascii=False).translate(escapes)


def _check_key_depth(toml: str) -> None:
    keys_and_values = re.split(r"[=,\n]", _STRING_OR_REMARK.sub("", toml))
    if any(part.count(".") > _MOST_DOTS_IN_A_KEY for part in keys_and_values):
        raise RulesError("A setting has too many dots in its name. The longest are like kinds.dragon.life.")


def _as_toml(line: str) -> str:
    """Quotes what TOML would turn down bare, such as `Move = 1,5 in` or `[Kinds.Fire Dragon]`."""
    if heading := _HEADING.fullmatch(line):
        return f"[{_quote_path(heading['path'])}]"
    if setting := _SETTING.fullmatch(line):
        value = setting["value"].strip()
        if not value.startswith(('"', "'", "[", "{")):
            value = json.dumps(value.partition("#")[0].strip(), ensure_ascii=False)
        return f"{_quote_path(setting['key'])} = {value}"
    return line


def _quote_path(path: str) -> str:
    return ".".join(json.dumps(key.strip().lower(), ensure_ascii=False) for key in path.split("."))


def _syntax_advice(complaint: str, lines: list[str]) -> str:
    place = re.search(r"at line (\d+)", complaint)
    where = f"Line {place[1]}, {quoted(lines[int(place[1]) - 1].strip())}," if place else "The last setting"
    if "overwrite" in complaint or "twice" in complaint:
        return f"{where} repeats an earlier one. Keep one of them."
    return (
        f"{where} cannot be read. Write a setting as life = 5, a list as "
        'soldiers = ["knight", "ninja"], a heading as [kinds.dragon], and start a remark with #.'
    )
