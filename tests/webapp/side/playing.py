"""Playing a side game through its JSON routes."""


def path(view):
    return f"/api/side/games/{view['id']}"


def play(client, view, action):
    return client.post(f"{path(view)}/actions", json={"version": view["version"], "action": action})
