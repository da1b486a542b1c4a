import pytest


@pytest.fixture
def start(client):
    """`start(game, **options)` is the view of a new game whose luck is fixed."""

    def make(game, **options):
        answer = client.post("/api/side/games", json={"game": game, "options": options, "seed": 3})
        assert answer.status_code == 201, answer.json
        return answer.json

    return make
