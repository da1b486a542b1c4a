"""Starting, finding and changing a stored side game. Each change is on disk before it returns."""

import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from rules.side_games import MAX_SEED, Match, SideError
from rules.side_games.fields import Json
from webapp.storage import Stale, read_transaction, rows, write_transaction
from webapp.storage.models import SideGameRow, now


@dataclass(frozen=True)
class Saved:
    id: str
    version: int
    match: Match

    def view(self, step: str | None = None) -> Json:
        """What a player may see, now or after an earlier step. Never the log: it holds the hidden cards."""
        match = self.match if step is None else self.match.until(step)
        return {"id": self.id, **match.view(), "version": self.version, "story": match.story}


@dataclass(frozen=True)
class Listed:
    id: str
    version: int
    game: str
    updated_at: datetime
    over: bool
    progress: str


def start(game: str, options: Mapping[str, object], seed: int | None = None) -> Saved:
    """Starts and stores a game, with a random seed unless one is given."""
    match = Match.start(game, options, secrets.randbelow(MAX_SEED) if seed is None else seed)
    with write_transaction() as session:
        row = rows.add(session, SideGameRow(game=game, log=json.loads(match.dump())))
        return Saved(row.id, row.version, match)


def find(game_id: str) -> Saved:
    """Loads a stored game. Raises Missing."""
    with read_transaction() as session:
        row = rows.find(session, SideGameRow, game_id)
        version, log = row.version, json.dumps(row.log)
    return Saved(game_id, version, Match.load(log))


def play(game_id: str, seen_version: int, action: Mapping[str, object]) -> Saved:
    """Takes an action in a stored game, if the version seen is the latest."""
    return _change(game_id, seen_version, lambda match: match.play(action))


def take_back(game_id: str, seen_version: int) -> Saved:
    """Undoes a stored game's last step, if the version seen is the latest."""
    return _change(game_id, seen_version, Match.take_back)


def put_in_bin(game_id: str, seen_version: int) -> None:
    """Moves a game to the shelf's bin."""
    with write_transaction() as session:
        rows.for_update(session, SideGameRow, game_id, seen_version).deleted_at = now()


def bring_back(game_id: str) -> None:
    """Takes a game out of the bin."""
    with write_transaction() as session:
        row = rows.find(session, SideGameRow, game_id, binned_too=True)
        row.deleted_at = None
        row.touch()


def latest() -> list[Listed]:
    """The games that are not in the bin, the latest first."""
    with read_transaction() as session:
        return [_listed(row) for row in rows.latest(session, SideGameRow)]


def binned() -> list[Listed]:
    """The games in the bin, the last deleted first."""
    with read_transaction() as session:
        return [_listed(row) for row in rows.binned(session, SideGameRow)]


def _listed(row: SideGameRow) -> Listed:
    return Listed(row.id, row.version, row.game, row.updated_at, *_progress(json.dumps(row.log)))


def _change(game_id: str, seen_version: int, change: Callable[[Match], None]) -> Saved:
    # Played outside the transaction, so that a long replay holds up no battle.
    saved = find(game_id)
    if saved.version != seen_version:
        raise Stale("game")
    change(saved.match)
    with write_transaction() as session:
        row = rows.for_update(session, SideGameRow, game_id, seen_version)
        row.log = json.loads(saved.match.dump())
        return Saved(game_id, row.version, saved.match)


@lru_cache(maxsize=256)
def _progress(log: str) -> tuple[bool, str]:
    """Whether the game is over, and where it stands. Cached, since it takes a whole replay."""
    try:
        match = Match.load(log)
    except SideError as error:
        return True, str(error)
    if match.outcome:
        return True, match.outcome.text
    assert match.question
    return False, f"Step {match.steps}. {match.question.prompt}"
