"""The armies as drawn: checking them, and starting a battle with them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.battle.endings import ending_on_the_field
from rules.battle.layout import place_faults, shape_faults
from rules.battle.refusals import IllegalSetup, Reason, Refusal
from rules.battle.state import Battle, FortState, Players, Soldier
from rules.battle.wording import refusal
from rules.house import MAX_SOLDIERS_A_SIDE, Army, HouseRules
from rules.sheet import Figure, Fort, Mine, Paper, Piece, Polyline, Side
from rules.text import counted, name_fault, quoted, suggest


@dataclass(frozen=True)
class SoldierSetup:
    """A soldier as he enters. Life and hurts are given only when a battle is joined midway."""

    figure: Figure
    kind: str
    life: int | None = None
    arm_turns: int = 0
    lame: bool = False


@dataclass(frozen=True)
class Setup:
    """The sheet and both armies before the first turn.

    With no `first`, whoever acts first starts. A fort that has lost life is given as a FortState.
    """

    sheet: Polyline
    soldiers: tuple[SoldierSetup, ...]
    mines: tuple[Mine, ...] = ()
    forts: tuple[Fort | FortState, ...] = ()
    first: Side | None = None
    players: Players = Players()  # noqa: RUF009 (it is immutable)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        forts = (fort.fort if isinstance(fort, FortState) else fort for fort in self.forts)
        return (*(entrant.figure for entrant in self.soldiers), *self.mines, *forts)


def start(setup: Setup, rules: HouseRules, *, waive: bool = False) -> Battle:
    """The battle before its first turn.

    Raises IllegalSetup, unless every problem is allowable and the players `waive` them.
    """
    problems = check_setup(setup, rules)
    if barring := tuple(problem for problem in problems if not (waive and problem.allowable)):
        raise IllegalSetup(barring)
    battle = _initial_battle(setup, rules)
    ended = ending_on_the_field(battle)
    return ended.apply(battle) if ended else battle


def check_setup(setup: Setup, rules: HouseRules) -> tuple[Refusal, ...]:
    """Everything that stands in the way of a battle. Any kind, mine or fort that is drawn is in play."""
    if malformed := (*shape_faults(Paper(setup.sheet), setup.pieces), *_roster_faults(setup, rules)):
        return malformed
    battle = _initial_battle(setup, rules)
    return (
        *(fault for piece in setup.pieces for fault in place_faults(battle, battle.paper, piece)),
        *_life_faults(battle),
        *(fault for side in Side for fault in _side_faults(battle, side)),
    )


def check_army(setup: Setup, side: Side, army: Army) -> tuple[Refusal, ...]:
    """How what one player drew differs from what the rules give, or from what was bought."""
    drawn = Counter(entrant.kind.lower() for entrant in setup.soldiers if entrant.figure.side is side)
    due = Counter(army.soldiers)
    tallies = [(kind.title(), drawn[kind], due[kind]) for kind in due | drawn]
    pieces = [piece for piece in setup.pieces if piece.side is side]
    tallies.append(("mine", sum(isinstance(piece, Mine) for piece in pieces), army.mines))
    tallies.append(("fort", sum(isinstance(piece, Fort) for piece in pieces), int(army.fort)))
    player = setup.players.name(side)
    return tuple(
        refusal(Reason.WRONG_ARMY, f"{player} has drawn {counted(has, thing)} and should have {should}")
        for thing, has, should in tallies
        if has != should
    )


def _roster_faults(setup: Setup, rules: HouseRules) -> Iterator[Refusal]:
    for name in (setup.players.north, setup.players.south):
        if name is not None and (fault := name_fault(name)):
            yield refusal(Reason.MALFORMED, f"the player's name {quoted(name)} will not do: {fault}")
    sizes = Counter(entrant.figure.side for entrant in setup.soldiers)
    if max(sizes.values(), default=0) > MAX_SOLDIERS_A_SIDE:
        yield refusal(Reason.MALFORMED, f"A side can have at most {MAX_SOLDIERS_A_SIDE} soldiers")
    for entrant in setup.soldiers:
        if rules.kind(entrant.kind) is None:
            hint = suggest(entrant.kind, (kind.name for kind in rules.kinds))
            message = f"These rules have no kind called {quoted(entrant.kind)}. {hint}"
            yield Refusal(Reason.UNKNOWN_KIND, message, entrant.figure.id)


def _life_faults(battle: Battle) -> Iterator[Refusal]:
    lives = [(soldier.id, soldier.life) for soldier in battle.soldiers]
    for piece, life in (*lives, *((fort_state.fort.id, fort_state.life) for fort_state in battle.forts)):
        if fault := life_fault(battle, piece, life):
            yield fault
    for soldier in battle.soldiers:
        if not 0 <= soldier.arm_turns <= battle.rules.arm_turns:
            words = f"{battle.name_of(soldier.id)}'s arm can be hurt for 0 to {battle.rules.arm_turns} turns"
            yield refusal(Reason.MALFORMED, words, soldier.id)


def life_fault(battle: Battle, piece: str, life: int) -> Refusal | None:
    """Why a piece cannot have this life, if it cannot."""
    most = battle.full_life(piece)
    if 0 <= life <= most:
        return None
    return refusal(Reason.BAD_LIFE, f"{battle.name_of(piece)} can have 0 to {most} life, not {life}", piece)


def _side_faults(battle: Battle, side: Side) -> Iterator[Refusal]:
    player = battle.players.name(side)
    if not any(soldier.kind.fights for soldier in battle.living(side)):
        yield refusal(Reason.CANNOT_FIGHT, f"{player} needs a soldier who can attack or shoot")
    if sum(fort_state.fort.side is side for fort_state in battle.forts) > 1:
        yield refusal(Reason.BAD_FORT, f"{player} may have only one fort")


def _initial_battle(setup: Setup, rules: HouseRules) -> Battle:
    kinds = {kind.name: kind for kind in rules.kinds}
    squads = [(entrant.figure.side, kinds[entrant.kind.lower()]) for entrant in setup.soldiers]
    soldiers = []
    for index, (entrant, squad) in enumerate(zip(setup.soldiers, squads, strict=True)):
        kind = squad[1]
        label = f"{kind.title} {squads[: index + 1].count(squad)}" if squads.count(squad) > 1 else kind.title
        life = rules.starting_life(kind) if entrant.life is None else entrant.life
        soldiers.append(Soldier(entrant.figure, kind, label, life, entrant.arm_turns, entrant.lame))
    forts = (
        fort if isinstance(fort, FortState) else FortState(fort, rules.fort_life) for fort in setup.forts
    )
    return Battle(
        rules, Paper(setup.sheet), setup.players, tuple(soldiers), setup.mines, tuple(forts), setup.first
    )
