"""Four small tabletop games behind one interface. Pencil Wars does not depend on them."""

from rules.side.errors import Refused, SideError
from rules.side.log import MAX_LOG_BYTES, MAX_SEED
from rules.side.match import Match
from rules.side.shelf import GAMES, about
from rules.side.simulation import simulate

__all__ = ["GAMES", "MAX_LOG_BYTES", "MAX_SEED", "Match", "Refused", "SideError", "about", "simulate"]
