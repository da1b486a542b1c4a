"""Between a view's actions and a page's forms."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from flask import abort, request

from rules.side_games.fields import Json


@dataclass(frozen=True)
class Offers:
    """Legal and barred actions alike: pressing a barred one is how a player learns why it is barred."""

    every: list[Json]

    @classmethod
    def of(cls, view: Json) -> "Offers":
        legal = [{**offer, "reason": None} for offer in view["actions"]]
        return cls(legal + [{**offer, "fields": []} for offer in view["barred"]])

    def find(self, do: str, **given: object) -> Json | None:
        wanted = {"do": do, **given}.items()
        return next((offer for offer in self.every if wanted <= offer["action"].items()), None)

    def all(self, do: str) -> list[Json]:
        return [offer for offer in self.every if offer["action"]["do"] == do]

    def choosing(self, name: str, value: object) -> Iterator[Json]:
        """Those that let this value be chosen for a field, with it already chosen."""
        for offer in self.every:
            field: Json = next((field for field in offer["fields"] if field["name"] == name), {})
            if any(choice["value"] == str(value) for choice in field.get("choices", ())):
                others = [other for other in offer["fields"] if other is not field]
                yield {**offer, "action": {**offer["action"], name: value}, "fields": others}


def posted_values() -> Json:
    """Reads the form. `name[...]` adds to a list, and a later `name[-]` takes from it.

    Otherwise the last value wins, so a tick beats its hidden "false".
    """
    values: Json = {}
    lists: dict[str, list[str]] = {}
    for key, given in request.form.lists():
        name, bracket, index = key.partition("[")
        if index == "-]":
            lists[name] = list((Counter(lists.get(name)) - Counter(given)).elements())
        elif bracket:
            lists.setdefault(name, []).extend(filter(None, given))
        elif name != "version":
            values[name] = given[-1]
    return values | lists


def posted_version() -> int:
    """The version of the game that a form saw; 400 if it names none."""
    version = request.form.get("version", type=int)
    if version is None:
        abort(400, "That form does not say which version of the game it saw. Reload the page.")
    return version
