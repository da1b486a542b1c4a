"""What the JSON routes say of stored games, less the ids and sentences that may change."""

from hashlib import sha256

_OF_A_BATTLE = ("status", "players", "result", "robot", "screen", "to_play", "placed", "turns", "paperwork")
_OF_A_SOLDIER = ("id", "side", "kind", "life", "head")
_OF_A_TURN = ("turn", "do", "side", "robot_says", "taken_back", "margin_mm")
_OF_A_SIDE_GAME = ("steps", "version", "outcome")


def battle_ids(client):
    """By the name of the first player."""
    (campaign,) = client.get("/api/campaigns").json["campaigns"]
    battles = client.get(f"/api/campaigns/{campaign['id']}").json["open_battles"]
    return {battle["south"]: battle["id"] for battle in battles}


def battle_facts(client):
    return {name: _facts(client, f"/api/battles/{own}") for name, own in battle_ids(client).items()}


def side_game_addresses(client):
    return {
        saved["game"]: f"/api/side/games/{saved['id']}" for saved in client.get("/api/side").json["saved"]
    }


def side_game_facts(client):
    views = {game: client.get(address).json for game, address in side_game_addresses(client).items()}
    return {
        game: _only(view, _OF_A_SIDE_GAME) | {"asks": view["question"]["step"]}
        for game, view in views.items()
    }


def _facts(client, address):
    battle = client.get(address).json
    question = battle["question"]
    return _only(battle, _OF_A_BATTLE) | {
        "soldiers": [_only(soldier, _OF_A_SOLDIER) for soldier in battle["soldiers"]],
        "question": question and [question["topic"], *(answer["key"] for answer in question["answers"])],
        "latest": [turn["turn"] for turn in battle["latest"]],
        "log": [
            _only(turn, _OF_A_TURN)
            | {"photo": turn["photo"] and sha256(client.get(turn["photo"]).data).hexdigest()}
            for turn in client.get(f"{address}/turns").json["turns"]
        ],
    }


def _only(document, keys):
    return {key: document[key] for key in keys}
