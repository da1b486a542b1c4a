"""What is wrong with a record's JSON, in words for the person who must mend it."""

import re
from collections.abc import Sequence
from functools import cache

from pydantic import ValidationError

from rules.record.schema import DOCUMENT
from rules.text import quoted, suggest

_LISTS = {"turns": "turn", "soldiers": "soldier", "mines": "mine", "forts": "fort"}


def explain(error: ValidationError) -> str:
    """The first fault in a record file, in words that say what to do."""
    # A misspelt key is also a missing one, and the spelling is the better thing to report.
    unknown_key = "unexpected_keyword_argument"
    fault = min(error.errors(), key=lambda fault: fault["type"] != unknown_key)
    path = fault["loc"]
    if fault["type"] == unknown_key:
        near = suggest(str(path[-1]), (key for key in _keys() if key != path[-1]))
        advice = f"{near} If not, remove it." if near.startswith("Did") else "Remove it, or upgrade Foldwar."
        return f"{_place(path[:-1])}: {quoted(path[-1])} does not belong here. {advice}"
    match fault["type"]:
        case "missing" if isinstance(path[-1], str):
            return f"{_place(path[:-1])}: {quoted(path[-1])} is missing. Add it."
        case "missing" | "too_long":
            return f"{_place(path)}: a point is two numbers, [x, y]."
        case "union_tag_not_found":
            return f"{_place(path)}: {fault['ctx']['discriminator']} is missing. Add it.".replace("'", '"')
        case "union_tag_invalid":
            tag, known = fault["ctx"]["tag"], re.findall(r"\w+", fault["ctx"]["expected_tags"])
            return (
                f"{_place(path)}: {quoted(tag)} is unknown, or needs a newer Foldwar. {suggest(tag, known)}"
            )
    return f"{_place(path)}: {quoted(fault['input'])} will not do. {fault['msg']}."


def _place(path: Sequence[int | str]) -> str:
    """Where a fault is: "In turn 3, attack, at"."""
    match path:
        case [str(key), int(index), *rest] if key in _LISTS:
            words = [f"{_LISTS[key]} {index + 1}", *rest]
        case _:
            words = ["the record", *path]
    return "In " + ", ".join(word for word in words if isinstance(word, str) and word != "item")


@cache
def _keys() -> list[str]:
    schema = DOCUMENT.json_schema()
    return sorted({key for part in (schema, *schema["$defs"].values()) for key in part.get("properties", ())})
