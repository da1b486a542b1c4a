"""Placing armies in secret. The first waits under `placed` in the row's `state` until the second comes."""

import secrets

from flask import abort
from pydantic import TypeAdapter, ValidationError

from rules.battle.placing import Placement, check_placement
from rules.battle.secrecy import Muster, View
from rules.record import Record
from rules.robot import A4, ROBOT_SIDE, Level, place_army
from rules.sheet import Side
from webapp import access
from webapp.battles.playing import keep_turns, require_armies
from webapp.robot.seat import opponent_in
from webapp.screen.bodies import PlacedArmy
from webapp.storage import Stale, rows, writing
from webapp.storage.models import BattleRow, Status

_PLACED = TypeAdapter(dict[Side, PlacedArmy])


def place(battle_id: str, side: Side, army: PlacedArmy) -> None:
    """Raises IllegalSetup. The second army starts the battle, and the Robot's always comes second."""
    with writing() as session:
        battle = rows.change(session, BattleRow, battle_id, None)
        require_placing(battle)
        placed = _placed(battle)
        # Both may be placing at once, so only a newer army of the same side makes this one stale.
        if army.version >= battle.version or (side in placed and placed[side].version > army.version):
            raise Stale("battle")
        own = army.placement(battle.rules, side)
        if faults := check_placement(battle.rules, A4, own, battle.army(side), battle.players):
            abort(422, " ".join(dict.fromkeys(fault.message for fault in faults)))
        muster = _muster(battle).with_placement(own)
        if robot := opponent_in(battle):
            muster = muster.with_placement(robot.place(battle.rules, battle.army(ROBOT_SIDE), A4))
        placed[side] = army.model_copy(update={"version": battle.version})
        waiting = {} if muster.is_complete else _PLACED.dump_python(placed, mode="json")
        battle.state = {**battle.state, "placed": waiting}
        if muster.is_complete:
            setup = muster.setup(A4, battle.starter, battle.players)
            keep_turns(session, battle, Record.begin(setup, battle.rules))


def view_of(battle: BattleRow) -> View:
    """A device that plays both sides may be in either player's hands, so it is shown neither army."""
    sides = access.sides()
    return _muster(battle).seen_by(sides[0] if len(sides) == 1 else None)


def army_to_arrange(battle: BattleRow, side: Side) -> Placement:
    """As this player left it, or else scattered at random."""
    require_placing(battle)
    kept = next(iter(view_of(battle).placements), None)
    return kept or place_army(battle.rules, A4, side, battle.army(side), Level.HARD, secrets.randbits(64))


def require_placing(battle: BattleRow) -> None:
    require_armies(battle)
    if not battle.on_screen:
        abort(409, "This battle is played on paper. Draw the army, and take a photo.")
    if battle.status != Status.SETUP:
        abort(409, "Both armies are placed, and the battle has begun. Go back to the battle.")


def _muster(battle: BattleRow) -> Muster:
    return Muster(tuple(army.placement(battle.rules, side) for side, army in _placed(battle).items()))


def _placed(battle: BattleRow) -> dict[Side, PlacedArmy]:
    try:
        return _PLACED.validate_python(battle.state.get("placed", {}))
    except ValidationError:
        # An army that cannot be read is simply placed again.
        return {}
