"""Placing armies in secret, on the screen. The first waits in the battle's state until the second comes."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.battle.placing import Placement, check_placement
from rules.battle.secret_placing import SecretPlacements, View
from rules.house import HouseRules
from rules.record import Record
from rules.robot import ROBOT_SIDE, Level, place_army
from rules.sheet import A4, Side
from webapp.play.errors import Conflict, Invalid
from webapp.play.robot import opponent_in
from webapp.play.saving import save_battle
from webapp.play.state import PlacedArmy
from webapp.play.stored import StoredBattle
from webapp.storage import Stale
from webapp.storage.models import BattleStatus


def place(battle_id: str, side: Side, army: PlacedArmy) -> None:
    """Stores one side's army. The second starts the battle, and the Robot's is always the second."""
    placed = _with_army(StoredBattle.load(battle_id), side, army)
    try:
        save_battle(placed)
    except Stale:
        # The other player finished at the same moment.
        save_battle(_with_army(StoredBattle.load(battle_id), side, army))


def view_of(stored: StoredBattle, sides: Sequence[Side]) -> View:
    """What the player of these sides may see. A device that plays both is shown neither army."""
    return _placements(stored.state.placed, stored.row.rules).seen_by(sides[0] if len(sides) == 1 else None)


def army_to_arrange(stored: StoredBattle, side: Side, sides: Sequence[Side]) -> Placement:
    """A side's army as its player left it, or else scattered at random."""
    _require_placing(stored)
    row, kept = stored.row, next(iter(view_of(stored, sides).placements), None)
    return kept or place_army(row.rules, A4, side, row.army(side), Level.HARD, secrets.randbits(64))


def _with_army(stored: StoredBattle, side: Side, army: PlacedArmy) -> StoredBattle:
    _require_placing(stored)
    row, placed = stored.row, stored.state.placed
    # Both may be placing at once, so only a newer army of the same side makes this one stale.
    if army.version > row.version or (side in placed and placed[side].version > army.version):
        raise Stale("battle")
    own = army.placement(row.rules, side)
    if faults := check_placement(row.rules, A4, own, row.army(side), row.players):
        raise Invalid(" ".join(dict.fromkeys(fault.message for fault in faults)))
    placements = _placements(placed, row.rules).with_placement(own)
    if robot := opponent_in(row):
        placements = placements.with_placement(robot.place(row.rules, row.army(ROBOT_SIDE), A4))
    if not placements.is_complete:
        waiting = placed | {side: army.model_copy(update={"version": row.version + 1})}
        return replace(stored, state=replace(stored.state, placed=waiting))
    record = Record.begin(placements.setup(A4, row.starter, row.players), row.rules)
    return replace(stored, state=replace(stored.state, placed={}), record=record)


def _require_placing(stored: StoredBattle) -> None:
    stored.require_armies()
    if not stored.row.on_screen:
        raise Conflict("This battle is played on paper. Draw the army, and take a photo.")
    if stored.row.status != BattleStatus.SETUP:
        raise Conflict("Both armies are placed, and the battle has begun. Go back to the battle.")


def _placements(placed: Mapping[Side, PlacedArmy], rules: HouseRules) -> SecretPlacements:
    return SecretPlacements(tuple(army.placement(rules, side) for side, army in placed.items()))
