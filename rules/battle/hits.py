"""What an attack hits, and the harm that it does."""

from collections.abc import Iterator

from rules.battle.actions import Attack, AttackAction, GivenHit, Shoot
from rules.battle.arrows import dash_warnings, dashes_toward
from rules.battle.events import ArmHit, Blasted, Event, FortHit, LegHit, Missed, Shaken, Wounded
from rules.battle.state import Battle, Soldier
from rules.sheet import Arrow, Cross, Figure, Fort, Hit, Mark, Mine, Part, touches


def mark_of(battle: Battle, attack: AttackAction) -> Mark | None:
    """The ink that an attack leaves on the paper, if it is known."""
    match attack:
        case Attack():
            return Cross(attack.at)
        case Shoot(dashes=dashes) if dashes and all(dashes):
            return Arrow(dashes, attack.by)
        case Shoot(toward=toward) if toward and toward != battle.soldier(attack.by).figure.head:
            return Arrow(dashes_toward(battle, battle.soldier(attack.by), toward), attack.by)
    return None


def attack_events(battle: Battle, attack: AttackAction) -> list[Event]:
    """What an attack does: its hits, the mines that it sets off, or a miss."""
    attacker = battle.soldier(attack.by)
    events = list(_harm(battle, attacker, _hits(battle, attack))) or [Missed(by=attack.by)]
    if isinstance(attack, Shoot) and attack.dashes:
        events += dash_warnings(battle.rules, attacker.figure.head, attack.dashes)
    return events


def _hits(battle: Battle, attack: AttackAction) -> tuple[Hit, ...]:
    if attack.hits is not None:
        return _still_standing(battle, attack.hits)
    mark = mark_of(battle, attack)
    return touches(mark, battle.standing_pieces(), battle.rules.mark_sizes) if mark else ()


def _still_standing(battle: Battle, given: tuple[GivenHit, ...]) -> tuple[Hit, ...]:
    """Each piece once, on the first of the parts named. What has fallen is no longer a target."""
    hits = []
    for piece in battle.standing_pieces():
        if parts := [hit.part or Part.HEAD for hit in given if hit.piece == piece.id]:
            hits.append(Hit(piece, min(parts, key=list(Part).index) if isinstance(piece, Figure) else None))
    return tuple(hits)


def _harm(battle: Battle, attacker: Soldier, hits: tuple[Hit, ...]) -> Iterator[Event]:
    if not hits:
        return
    rules, by, damage = battle.rules, attacker.id, attacker.kind.damage
    lives = {soldier.id: soldier.life for soldier in battle.soldiers}
    lives |= {fort_state.fort.id: fort_state.life for fort_state in battle.forts}

    def lose(piece_id: str, loss: int) -> int:
        lives[piece_id] = max(0, lives[piece_id] - loss)
        return lives[piece_id]

    for hit in hits:
        piece = hit.piece.id
        if isinstance(hit.piece, Mine):
            yield Blasted(piece=by, mine=piece, loss=rules.mine_damage, life=lose(by, rules.mine_damage))
        elif isinstance(hit.piece, Fort):
            yield FortHit(by=by, piece=piece, loss=damage, life=lose(piece, damage))
            for soldier in battle.living(hit.piece.side):
                if rules.fort_shock and lives[soldier.id] and hit.piece.shelters(soldier.figure):
                    yield Shaken(
                        piece=soldier.id, loss=rules.fort_shock, life=lose(soldier.id, rules.fort_shock)
                    )
        elif hit.part is Part.ARM:
            yield ArmHit(by=by, piece=piece, turns=rules.arm_turns)
        elif hit.part is Part.LEG:
            yield LegHit(by=by, piece=piece)
        else:
            yield Wounded(
                by=by, piece=piece, part=hit.part or Part.HEAD, loss=damage, life=lose(piece, damage)
            )
