"""A client that plays a battle on the screen."""

import re

from tests.webapp.battles.table import Table

# Unlike any other number in a page, so that a leak can be searched for.
SOUTH_XS = (-80.13, -40.37, 1.59, 40.71, 80.93)
ROW_MM = 60.0


class Screen(Table):
    @classmethod
    def open(cls, client, rules="classic", **more):
        new = {"south": "Ann", "north": "Ben", "rules": rules, "screen": True} | more
        return cls(client, client.post("/api/battles", json=new).json["id"])

    @classmethod
    def facing(cls, client, rules="classic"):
        """Each soldier stands opposite one of his own kind."""
        screen = cls.open(client, rules)
        for side in ("south", "north"):
            assert screen.place(side).status_code == 200
        return screen

    def on(self, client):
        return Screen(client, self.id)

    def army(self, side):
        kinds, y = self.now["to_draw"][side]["soldiers"], ROW_MM if side == "south" else -ROW_MM
        return [{"kind": kind, "at": [x, y]} for kind, x in zip(kinds, SOUTH_XS, strict=False)]

    def place(self, side, **changes):
        soldiers = changes.pop("soldiers", None) or self.army(side)
        return self.post(f"armies/{side}", soldiers=soldiers, **changes)

    def mark(self, do, by, at, **more):
        return self.post("marks", do=do, by=by, at=at, **more)


def everything_told(app, asker, battle_id):
    """The text of every page and JSON route of one battle."""
    rules = (
        rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and "<battle_id>" in rule.rule
    )
    paths = {
        re.sub(r"<[^>]+>", "1", re.sub(r"<any[^>]+>", side, rule.rule.replace("<battle_id>", battle_id)))
        for rule in rules
        for side in ("south", "north")
    }
    assert len(paths) > 15
    return " ".join(asker.get(path).text for path in sorted(paths))
