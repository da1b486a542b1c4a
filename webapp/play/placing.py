"""Placing armies in secret. The first waits under `placed` in the row's `state` until the second comes."""

import secrets

from flask import abort
from pydantic import TypeAdapter, ValidationError

from rules.battle.placing import Placement, check_placement
from rules.battle.secret_placing import SecretPlacements, View
from rules.record import Record
from rules.robot import ROBOT_SIDE, Level, place_army
from rules.sheet import A4, Side
from webapp import access
from webapp.play.actions import require_armies, save_turns
from webapp.play.robot import opponent_in
from webapp.screen.bodies import PlacedArmy
from webapp.storage import Stale, rows, write_transaction
from webapp.storage.models import BattleRow, BattleStatus

_PLACED = TypeAdapter(dict[Side, PlacedArmy])


def place(battle_id: str, side: Side, army: PlacedArmy) -> None:
    """Raises IllegalSetup. The second army starts the battle, and the Robot's always comes second."""
    with write_transaction() as session:
        battle_row = rows.for_update(session, BattleRow, battle_id, None)
        require_placing(battle_row)
        placed = _placed(battle_row)
        # Both may be placing at once, so only a newer army of the same side makes this one stale.
        if army.version >= battle_row.version or (side in placed and placed[side].version > army.version):
            raise Stale("battle")
        own = army.placement(battle_row.rules, side)
        if faults := check_placement(battle_row.rules, A4, own, battle_row.army(side), battle_row.players):
            abort(422, " ".join(dict.fromkeys(fault.message for fault in faults)))
        placements = _muster(battle_row).with_placement(own)
        if robot := opponent_in(battle_row):
            placements = placements.with_placement(
                robot.place(battle_row.rules, battle_row.army(ROBOT_SIDE), A4)
            )
        placed[side] = army.model_copy(update={"version": battle_row.version})
        waiting = {} if placements.is_complete else _PLACED.dump_python(placed, mode="json")
        battle_row.state = {**battle_row.state, "placed": waiting}
        if placements.is_complete:
            setup = placements.setup(A4, battle_row.starter, battle_row.players)
            save_turns(session, battle_row, Record.begin(setup, battle_row.rules))


def view_of(battle_row: BattleRow) -> View:
    """A device that plays both sides may be in either player's hands, so it is shown neither army."""
    sides = access.sides()
    return _muster(battle_row).seen_by(sides[0] if len(sides) == 1 else None)


def army_to_arrange(battle_row: BattleRow, side: Side) -> Placement:
    """As this player left it, or else scattered at random."""
    require_placing(battle_row)
    kept = next(iter(view_of(battle_row).placements), None)
    return kept or place_army(
        battle_row.rules, A4, side, battle_row.army(side), Level.HARD, secrets.randbits(64)
    )


def require_placing(battle_row: BattleRow) -> None:
    require_armies(battle_row)
    if not battle_row.on_screen:
        abort(409, "This battle is played on paper. Draw the army, and take a photo.")
    if battle_row.status != BattleStatus.SETUP:
        abort(409, "Both armies are placed, and the battle has begun. Go back to the battle.")


def _muster(battle_row: BattleRow) -> SecretPlacements:
    return SecretPlacements(
        tuple(army.placement(battle_row.rules, side) for side, army in _placed(battle_row).items())
    )


def _placed(battle_row: BattleRow) -> dict[Side, PlacedArmy]:
    try:
        return _PLACED.validate_python(battle_row.state.get("placed", {}))
    except ValidationError:
        # An army that cannot be read is simply placed again.
        return {}
