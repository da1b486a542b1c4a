"""Four small tabletop games behind one interface. Pencil Wars does not depend on them."""

from rules.side_games.catalog import GAMES, about
from rules.side_games.errors import Refused, SideError
from rules.side_games.log import MAX_LOG_BYTES, MAX_SEED
from rules.side_games.match import Match
from rules.side_games.simulation import simulate

__all__ = ["GAMES", "MAX_LOG_BYTES", "MAX_SEED", "Match", "Refused", "SideError", "about", "simulate"]
