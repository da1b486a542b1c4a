"""Whether an action may be played. Each check lists every fault, so that allowing one cannot hide another."""

import math
from collections.abc import Iterator

from rules.battle.actions import (
    Action,
    Attack,
    AttackAction,
    Base,
    FreshSheet,
    Heal,
    LoseTurn,
    Move,
    Pass,
    Resign,
    SetLife,
    Shoot,
    SoldierTurn,
    Strike,
    Throw,
)
from rules.battle.arrows import farthest_ink
from rules.battle.events import Moved
from rules.battle.layout import place_faults, shape_faults
from rules.battle.refusals import Reason, Refusal
from rules.battle.setup import life_fault
from rules.battle.state import Battle, Soldier
from rules.battle.wording import refusal, with_article
from rules.house import Ability
from rules.sheet import Mine, Paper, Point, Side, side_of
from rules.text import counted, quoted

Faults = Iterator[Refusal]


def check(battle: Battle, action: Action) -> Refusal | None:
    """Why the action would be refused, or None. A fault that nobody could allow is named first."""
    faults = list(_faults(battle, action))
    return min(faults, key=lambda fault: fault.allowable, default=None)


def actor(battle: Battle, action: Action) -> Side | None:
    """The side that does this. None for what both do together, or while nobody has started."""
    if isinstance(action, SoldierTurn):
        return battle.soldier(action.by).side
    if isinstance(action, Base | Pass | LoseTurn | Resign):
        return action.side or battle.to_play
    return None


def _faults(battle: Battle, action: Action) -> Faults:
    if isinstance(action, SetLife):
        yield from _set_life(battle, action)
        return
    if battle.result:
        yield refusal(Reason.OVER, "the battle is over; no more turns can be played")
    if isinstance(action, SoldierTurn):
        yield from _soldier_turn(battle, action)
    elif isinstance(action, Base | Pass | LoseTurn | Resign):
        yield from _declaration(battle, action)
    elif isinstance(action, FreshSheet):
        yield from _fresh_sheet(battle, action)


def _declaration(battle: Battle, action: Base | Pass | LoseTurn | Resign) -> Faults:
    side = actor(battle, action)
    if side is None:
        yield refusal(Reason.WHO_STARTS, "Nobody has started yet; say which side does this")
        return
    if not isinstance(action, Resign):
        yield from _in_turn(battle, side)
    if isinstance(action, Base) and not any(battle.is_sheltered(own.figure) for own in battle.living(side)):
        yield refusal(Reason.NO_BASE, "Base needs one of your living soldiers touching your standing fort")


def _in_turn(battle: Battle, side: Side) -> Faults:
    if battle.to_play is side.enemy:
        yield refusal(Reason.NOT_YOUR_TURN, f"It is {battle.players.name(side.enemy)}'s turn")


def _soldier_turn(battle: Battle, action: SoldierTurn) -> Faults:
    try:
        soldier = battle.soldier(action.by)
        patient = battle.soldier(action.target) if isinstance(action, Heal) else soldier
    except KeyError as unknown:
        yield _unknown("soldier", unknown.args[0], [soldier.id for soldier in battle.soldiers])
        return
    yield from _in_turn(battle, soldier.side)
    if not soldier.life:
        yield refusal(Reason.DEAD, f"{battle.name_of(soldier.id)} is destroyed; choose a living soldier")
    if isinstance(action, Move):
        yield from _move(battle, soldier, action)
        return
    yield from _able(battle, soldier, action)
    match action:
        case Attack() | Throw():
            yield from _own_half(soldier, action.at)
            if not battle.paper.holds(action.at):
                yield refusal(Reason.OFF_PAPER, "That is over the edge; its centre must be on the paper")
            yield from _in_reach(battle, soldier, action.at)
        case Shoot():
            yield from _shot(battle, soldier, action)
        case Heal():
            yield from _heal(battle, soldier, patient)
    if isinstance(action, AttackAction) and action.hits:
        pieces = battle.pieces_by_id()
        yield from (
            _unknown("piece", hit.piece, list(pieces)) for hit in action.hits if hit.piece not in pieces
        )


def _able(battle: Battle, soldier: Soldier, action: AttackAction | Heal | Throw) -> Faults:
    kind = soldier.kind
    if not (kind.fights if isinstance(action, Strike) else kind.action is Ability(action.do)):
        words = (
            f"{battle.name_of(soldier.id)} cannot {action.do}; {with_article(kind.title)} can {kind.action}"
        )
        yield refusal(Reason.WRONG_KIND, words)
    if soldier.arm_turns:
        wait = counted(soldier.arm_turns, "more turn")
        words = f"{battle.name_of(soldier.id)}'s arm is hurt: he cannot {kind.action} for {wait}"
        yield refusal(Reason.HURT_ARM, words)


def _own_half(soldier: Soldier, spot: Point) -> Faults:
    if not spot[1] or side_of(spot) is not soldier.side:
        yield refusal(Reason.WRONG_HALF, "That is not on your own half; draw on your side of the crease")


def _in_reach(battle: Battle, soldier: Soldier, spot: Point) -> Faults:
    return _within(battle, soldier, spot, soldier.kind.reach_mm, "reaches")


def _within(battle: Battle, soldier: Soldier, spot: Point, limit_mm: float, verb: str) -> Faults:
    distance_mm = math.dist(soldier.figure.head, spot)
    # Rounded, so that a mark exactly at the limit is not lost to floating point.
    if round(distance_mm - limit_mm - battle.rules.slack_mm, 9) > 0:
        away, limit = map(battle.rules.show_distance, (distance_mm, limit_mm))
        away = f"just over {away}" if away == limit else away
        yield refusal(
            Reason.TOO_FAR, f"That is {away} away; {with_article(soldier.kind.title)} {verb} {limit}"
        )


def _shot(battle: Battle, archer: Soldier, shot: Shoot) -> Faults:
    head = archer.figure.head
    if shot.dashes and all(shot.dashes):
        yield from _own_half(archer, shot.dashes[0][0])
        yield from _in_reach(battle, archer, farthest_ink(head, shot.dashes))
    elif shot.dashes or shot.toward in (None, head):
        yield refusal(Reason.NO_DIRECTION, "A shot needs its dashes, or a point to aim at away from the head")


def _heal(battle: Battle, medic: Soldier, patient: Soldier) -> Faults:
    def unfit(reason: Reason, words: str) -> Refusal:
        return refusal(reason, f"{battle.name_of(patient.id)} {words}")

    if patient.side is not medic.side:
        yield unfit(Reason.BAD_TARGET, "is an enemy; heal one of your own")
    elif not patient.life:
        yield unfit(Reason.BAD_TARGET, "is destroyed; heal a living soldier")
    elif patient.life >= battle.full_life(patient.id):
        yield unfit(Reason.BAD_TARGET, "is not wounded; heal a soldier who has lost life")
    if medic.last_patient == patient.id:
        yield unfit(Reason.HEALED_TWICE, "was his last patient; heal someone else first")
    yield from _in_reach(battle, medic, patient.figure.head)


def _move(battle: Battle, soldier: Soldier, move: Move) -> Faults:
    if not soldier.kind.move_mm:
        words = f"{battle.name_of(soldier.id)} never moves; he can only {soldier.kind.action}"
        yield refusal(Reason.WRONG_KIND, words)
    if soldier.lame:
        yield refusal(Reason.LAME, f"{battle.name_of(soldier.id)}'s leg is hurt; move another soldier")
    yield from _own_half(soldier, move.to)
    yield from _within(battle, soldier, move.to, soldier.kind.move_mm, "moves")
    figure = Moved(piece=soldier.id, to=move.to, figure=move.figure).redraw(soldier.figure)
    if figure.radius_mm < 0:
        yield refusal(Reason.MALFORMED, "the radius of a head must be above 0")
    yield from place_faults(battle, battle.paper, figure)
    if move.base and not battle.is_sheltered(figure):
        yield refusal(Reason.NO_BASE, "To declare base with a move, he must end touching your standing fort")


def _set_life(battle: Battle, action: SetLife) -> Faults:
    with_life = [piece.id for piece in battle.pieces_by_id().values() if not isinstance(piece, Mine)]
    if action.piece not in with_life:
        yield _unknown("soldier or fort", action.piece, with_life)
    elif fault := life_fault(battle, action.piece, action.life):
        yield fault


def _fresh_sheet(battle: Battle, fresh: FreshSheet) -> Faults:
    paper, known = Paper(fresh.sheet), battle.pieces_by_id()
    if malformed := list(shape_faults(paper, fresh.pieces)):
        yield from malformed
        return
    for piece in fresh.pieces:
        if piece.id not in known or type(known[piece.id]) is not type(piece):
            alike = [old.id for old in known.values() if type(old) is type(piece)]
            yield _unknown(type(piece).__name__.lower(), piece.id, alike)
        elif piece.side is not known[piece.id].side:
            yield refusal(
                Reason.WRONG_HALF, f"{battle.name_of(piece.id)} must stay on the same half", piece.id
            )
        else:
            yield from place_faults(battle, paper, piece)
    redrawn = {piece.id for piece in fresh.pieces}
    for piece in battle.standing_pieces():
        if piece.id not in redrawn:
            yield refusal(
                Reason.WRONG_ARMY, f"{battle.name_of(piece.id)} is not on the fresh sheet yet", piece.id
            )


def _unknown(thing: str, piece_id: str, known: list[str]) -> Refusal:
    choice = f"; choose from {', '.join(known)}" if known else ""
    return refusal(Reason.UNKNOWN_PIECE, f"There is no {thing} called {quoted(piece_id)}{choice}")
