"""Random club business through the routes, with every balance checked against a plain count."""

import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from tests.webapp.club import buy, enter_result, start_campaign
from tests.webapp.screen.screen import Screen

PRICE, BONUS, STEPS = 5, 10, 90


@dataclass
class Battle:
    """A result with no battle in Foldwar has no `id`. Each time is the step at which it happened."""

    players: tuple[int, int]
    id: str | None = None
    armies: dict = field(default_factory=dict)  # by player: (time, cost)
    paid: tuple | None = None  # (time, allowances)
    winner: int | None = None
    refereed: bool = False
    struck_out: bool = False


class Club:
    """Does one thing at a time, and writes down in its own way what should have come of it."""

    def __init__(self, client, chance, limit):
        self.client, self.chance, self.limit = client, chance, limit
        self.names, self.allowances = ["Red", "Blue", "Green", "Gold"], [30] * 4
        self.api = start_campaign(client, self.names, most_carried_over=limit)
        self.battles, self.time, self.done = [], 0, Counter()
        self.due, self.played = [], []  # the latest round's pairs

    def count(self, player):
        """The balance and the wins, from nothing but the battles that stand."""
        own = [battle for battle in self.battles if player in battle.players and not battle.struck_out]
        spending = [(*battle.armies[player], 0) for battle in own if player in battle.armies]
        pay = [(b.paid[0], 0, b.paid[1][player] + BONUS * (b.winner == player)) for b in own if b.paid]
        balance = 30
        for _, cost, paid in sorted(spending + pay):
            kept = balance if self.limit is None or not paid else min(balance, self.limit)
            balance = kept - cost + paid
        return balance, sum(bool(battle.paid) and battle.winner == player for battle in own)

    def standings(self):
        rows = sorted(self.client.get(self.api).json["standings"], key=lambda own: own["number"])
        return [(own["points"] - own["owed"], own["wins"]) for own in rows]

    def pick(self, wanted):
        return self.chance.choice([battle for battle in self.battles if wanted(battle)] or [None])

    def pair(self):
        fixtures = self.due + self.played
        in_round = fixtures and self.chance.random() < 0.7
        return self.chance.choice(fixtures) if in_round else tuple(self.chance.sample(range(4), 2))

    def open_battle_of(self, players):
        return self.pick(lambda b: set(b.players) == set(players) and not b.paid and not b.struck_out)

    def pay(self, battle, winner):
        battle.paid, battle.winner = (self.time, list(self.allowances)), winner
        self.played += [pair for pair in self.due if set(pair) == set(battle.players)]
        self.due = [pair for pair in self.due if pair not in self.played]

    def entry_of(self, battle):
        """Results stand in the order in which they were first given."""
        standing = sorted((b for b in self.battles if b.paid and not b.struck_out), key=lambda b: b.paid[0])
        return self.client.get(f"{self.api}/history").json["results"][::-1][standing.index(battle)]["entry"]

    def draw(self):
        pairs = self.client.post(f"{self.api}/rounds").json["round"]["pairs"]
        self.due, self.played = [tuple(map(self.names.index, pair["players"])) for pair in pairs], []
        self.drawn_at = self.time
        return True

    def shop(self):
        players = self.pair()
        if (battle := self.open_battle_of(players)) is None:
            body = {"south": self.names[players[0]], "north": self.names[players[1]], "screen": True}
            battle = Battle(players, self.client.post(f"{self.api}/battles", json=body).json["id"])
            self.battles.append(battle)
        for side, player in zip(("south", "north"), battle.players, strict=True):
            if len(battle.armies) < 2 and self.chance.random() < 0.85:
                size, before = self.chance.randint(1, 3), battle.armies.pop(player, None)
                affordable = self.count(player)[0] >= size * PRICE
                assert buy(self.client, battle.id, side, *["knight"] * size).status_code == (
                    200 if affordable else 409
                )
                if army := (self.time, size * PRICE) if affordable else before:
                    battle.armies[player] = army
        return True

    def fight(self):
        if battle := self.pick(lambda b: len(b.armies) == 2 and not b.paid and not b.struck_out):
            screen, loser = Screen(self.client, battle.id), self.chance.randrange(2)
            for side in ("south", "north"):
                screen.place(side)
            assert screen.act("resign", side=("south", "north")[loser]).status_code == 200
            battle.refereed = True
            self.pay(battle, battle.players[1 - loser])
        return battle

    def enter(self):
        players = self.pair()
        winner, battle = self.chance.choice([*players, None]), self.open_battle_of(players)
        body = {"winner": None if winner is None else self.names[winner]}
        if players not in self.due and battle:
            body["battle"] = battle.id
        answer = enter_result(self.client, self.api, *(self.names[player] for player in players), **body)
        if "battle" not in body and any(set(pair) == set(players) for pair in self.played):
            assert answer.status_code == 409
            self.done["refused"] += 1
            return False
        assert answer.status_code == 201
        if battle is None:
            self.battles.append(battle := Battle(players))
        elif len(battle.armies) < 2:
            battle.armies = {}
        self.pay(battle, winner)
        return True

    def correct(self):
        if battle := self.pick(lambda b: b.paid and not b.refereed and not b.struck_out):
            number, battle.winner = self.entry_of(battle), self.chance.choice(battle.players)
            self.client.post(
                f"{self.api}/entries/{number}/correct", json={"winner": self.names[battle.winner]}
            )
        return battle

    def strike_out(self):
        if battle := self.pick(lambda b: not b.struck_out):
            by_entry = battle.paid and not battle.refereed
            path = (
                f"{self.api}/entries/{self.entry_of(battle)}/reverse"
                if by_entry
                else f"/api/battles/{battle.id}/delete"
            )
            assert self.client.post(path).status_code < 300
            battle.struck_out = True
            # A fixture is played for as long as any result of this round stands between its players.
            this_round = [
                b for b in self.battles if b.paid and not b.struck_out and b.paid[0] > self.drawn_at
            ]
            pairs = self.due + self.played
            self.played = [pair for pair in pairs if any(set(b.players) == set(pair) for b in this_round)]
            self.due = [pair for pair in pairs if pair not in self.played]
        return battle

    def delete_and_undo(self):
        battle = self.pick(lambda b: b.id and not b.struck_out)
        path = f"/api/battles/{battle.id}" if battle and self.chance.random() < 0.8 else self.api
        before = self.client.get(self.api).json
        assert [
            self.client.post(f"{path}/{operation}").status_code for operation in ("delete", "restore")
        ] == [
            200,
            200,
        ]
        after = self.client.get(self.api).json
        assert [after[key] for key in ("standings", "open_battles")] == [
            before[key] for key in ("standings", "open_battles")
        ]
        assert after["round"]["pairs"] == before["round"]["pairs"]
        return True

    def handicap(self):
        player = self.chance.randrange(4)
        self.allowances[player] = self.chance.choice([5, 20, 45])
        self.client.post(
            f"{self.api}/handicaps", json={"player": self.names[player], "allowance": self.allowances[player]}
        )
        return True

    def rename(self):
        player = self.chance.randrange(4)
        self.names[player] = f"Player {self.time}"
        self.client.post(f"{self.api}/players/{player + 1}/rename", json={"name": self.names[player]})
        return True


@pytest.mark.parametrize(("seed", "limit"), [(1, None), (2, 10)])
def test_every_balance_agrees_with_a_plain_count(client, seed, limit):
    club = Club(client, chance := random.Random(seed), limit)
    operations = {"shop": 5, "fight": 3, "enter": 5, "correct": 2, "strike_out": 2, "delete_and_undo": 3}
    operations |= {"draw": 1, "handicap": 1, "rename": 1}
    for club.time, operation in enumerate(
        ["draw", *chance.choices(list(operations), list(operations.values()), k=STEPS)]
    ):
        club.done[operation] += bool(getattr(club, operation)())
        assert club.standings() == [club.count(player) for player in range(4)], (
            f"step {club.time}: {operation}"
        )
    assert set(+club.done) == {*operations, "refused"}
