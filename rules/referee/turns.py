"""What a change on the sheet means: turns, a question, or nothing yet."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.battle import Attack, LoseTurn, Move, Pass, Reason, Refusal, SetLife, Shoot, Soldier, check, play
from rules.record import Record, Step, TakeBack
from rules.record.lives import with_lives
from rules.referee.actions import InkedAction, candidate_actions, outcomes_differ
from rules.referee.decision import Decision, InkedTurn, PhotoStatus
from rules.referee.new_ink import MOST_ORDERED, MoveInk, StillDrawing, TurnInk, find_turn_ink, void_ink
from rules.referee.observed import CERTAIN, Change, SeenMark, SeenPiece
from rules.referee.one_army import change_on_drawn_half, marks_empty_half
from rules.referee.order import in_order
from rules.referee.questions import Dialogue, Question, Region, Topic, as_answers, run_until_question
from rules.referee.retake import wants_retake
from rules.referee.rulings import MarkRuling, rule_on
from rules.referee.setup import ask_life
from rules.sheet import Side, side_of

# Paper that was not measured by its coins may be this much larger than it was taken for.
_SCALE_ERROR = 0.015

# Adds the turn of the player of an empty half, if one is due.
Robot = Callable[[Record], Record]


def referee(
    record: Record, change: Change, answers: Sequence[str] = (), robot: Robot | None = None
) -> Decision | Question:
    """Plays the turns that a change shows, or gives the next question.

    A `robot` answers between the turns of one photo. Its answer to the last is left to the caller.
    """
    return run_until_question(lambda dialogue: _Referee(dialogue, record, change, robot).outcome(), answers)


class _Referee:
    def __init__(self, dialogue: Dialogue, record: Record, change: Change, robot: Robot | None) -> None:
        self._dialogue, self._record, self._robot = dialogue, record, robot
        self._change = change_on_drawn_half(change, record.battle) if robot else change
        self._turns: list[InkedTurn] = []
        self._messages = list(change.notes)
        self._refusals: list[Refusal] = []
        if robot and marks_empty_half(change):
            self._messages.append("Ink on the Robot's half does not count. Draw on your own half.")

    def outcome(self) -> Decision:
        if self._record.battle.result:
            return self._ending(PhotoStatus.NOTHING_NEW, "The battle is over.")
        try:
            inks, gone = find_turn_ink(self._dialogue, self._record, self._change)
        except StillDrawing as unfinished:
            return self._ending(PhotoStatus.STILL_DRAWING, str(unfinished))
        if gone and not inks:
            name = self._record.battle.name_of(gone[0].id)
            return self._ending(
                PhotoStatus.STILL_DRAWING, f"Draw {name} where he moves to, then take another photo."
            )
        if not inks:
            hint = " If a mark is under something, move that and try again." * self._change.covered
            return self._ending(PhotoStatus.NOTHING_NEW, f"Nothing new is drawn.{hint}")
        long_gap = len(inks) > MOST_ORDERED
        before = self._record
        later = self._after_early_pass(inks)
        for ink in in_order(self._dialogue, self._record.battle, later):
            self._take(ink, long_gap)
        if not long_gap and wants_retake(self._dialogue, self._turns, self._change.way_to_settle):
            advice = f"{self._change.way_to_settle}, and take another photo."
            return Decision(PhotoStatus.RETAKE, before, messages=(advice,), asked=tuple(self._dialogue.asked))
        moved = {ink.by for ink in inks if isinstance(ink, MoveInk)}
        fallen = [soldier for soldier in gone if soldier.id not in moved]
        if long_gap:
            self._confirm_lives(fallen)
        else:
            self._settle_the_fallen(fallen)
        return self._ending(PhotoStatus.PLAYED if self._turns else PhotoStatus.REFUSED)

    def _ending(self, status: PhotoStatus, *messages: str) -> Decision:
        turns, refusals, asked = tuple(self._turns), tuple(self._refusals), tuple(self._dialogue.asked)
        return Decision(status, self._record, turns, (*self._messages, *messages), refusals, asked)

    def _after_early_pass(self, inks: list[TurnInk]) -> list[TurnInk]:
        """Plays the turn that a pass was declared ahead of, and the pass after it. Gives the other ink."""
        passer = early_passer(self._record)
        own = [ink for ink in inks if passer and side_of(ink.at) is passer.enemy]
        if not own:
            return inks
        self._record = self._record.add(TakeBack())
        first = in_order(self._dialogue, self._record.battle, own)[0]
        self._take(first, len(inks) > MOST_ORDERED)
        if not self._record.battle.result:
            self._record = self._record.add(Pass(side=passer), allow=True)
        return [ink for ink in inks if ink is not first]

    def _take(self, ink: TurnInk, long_gap: bool) -> None:
        if self._robot:
            self._record = self._robot(self._record)
        if self._record.battle.result:
            self._void(ink, f"The battle was over before the last {ink.noun}.")
            return
        # A pass leaves no ink, so after a long gap none is assumed: the turn stands out of order.
        if not (long_gap or self._is_in_turn(ink)):
            return
        action = self._action(ink)
        fault = check(self._record.battle, action)
        # After a long gap nobody knows the order, so nobody can say that a turn was illegal.
        if fault and not (fault.allowable and (long_gap or self._within_error(action, fault))):
            if not self._is_allowed(ink, action, fault):
                return
        elif isinstance(action, Move):
            action = self._with_base(action)
        self._record = self._record.add(action, allow=bool(fault))
        step = self._record.steps[-1]
        self._turns.append(InkedTurn(step, ruling_of(step, self._change.error_mm)))

    def _is_in_turn(self, ink: TurnInk) -> bool:
        battle, side = self._record.battle, side_of(ink.at)
        if battle.to_play is not side.enemy:
            return True
        due = battle.players.name(side.enemy)
        text = f"It was {due}'s turn, but this {ink.noun} is on {battle.players.whose(side)} half. Why?"
        choices = {
            "passed": f"{due[0].upper()}{due[1:]} passed",
            "wrong_half": "It was drawn on the wrong half",
        }
        if self._dialogue.ask(Topic.PASSED, text, choices, Region(ink.at)) == "passed":
            self._record = self._record.add(Pass())
            return True
        self._void(
            ink, f"That {ink.noun} does not count. Draw it on {battle.players.whose(side.enemy)} half."
        )
        return False

    def _action(self, ink: TurnInk) -> InkedAction:
        battle = self._record.battle
        options = candidate_actions(replace(battle, to_play=side_of(ink.at)), ink)
        if len(options) == 1 or not outcomes_differ(battle, options):
            return options[0]
        labels = {option.by: battle.soldier(option.by).label for option in options}
        by = self._dialogue.ask(Topic.ATTACKER, f"Who made this {ink.noun}?", labels, Region(ink.at, 170))
        return next(option for option in options if option.by == by)

    def _within_error(self, action: InkedAction, fault: Refusal) -> bool:
        """Whether it is too far by no more than the reading itself may be out."""
        if fault.reason is not Reason.TOO_FAR or isinstance(action, Shoot):
            return False
        battle = self._record.battle
        soldier = battle.soldier(action.by)
        at, limit_mm = (
            (action.to, soldier.kind.move_mm)
            if isinstance(action, Move)
            else (action.at, soldier.kind.reach_mm)
        )
        over_mm = math.dist(soldier.figure.head, at) - limit_mm - battle.rules.slack_mm
        return over_mm < min(self._change.error_mm, 1.0) + _SCALE_ERROR * limit_mm

    def _is_allowed(self, ink: TurnInk, action: InkedAction, fault: Refusal) -> bool:
        choices = {"redraw": "Draw it again", "allow": "Allow it", "lose": "Lose the turn"}
        if not fault.allowable:
            del choices["allow"]
        choice = self._dialogue.ask(Topic.ILLEGAL, fault.message, choices, Region(ink.at, 170))
        if choice == "allow":
            return True
        self._refusals.append(fault)
        self._void(ink, fault.message)
        if choice == "lose":
            self._record = self._record.add(LoseTurn(side=side_of(ink.at)))
        if choice == "redraw" or isinstance(action, Move):
            self._messages.append(self._what_to_draw(action, fault, choice == "redraw"))
        return False

    def _what_to_draw(self, action: InkedAction, fault: Refusal, goes_again: bool) -> str:
        battle = self._record.battle
        soldier, name, show = battle.soldier(action.by), battle.name_of(action.by), battle.rules.show_distance
        if isinstance(action, Move):
            stays = f"Cross out the new figure: {name} still stands where he was."
            if goes_again and fault.reason is not Reason.LAME and soldier.kind.move_mm:
                return f"{stays} Draw him within {show(soldier.kind.move_mm)} of there."
            return stays + " Take another turn." * goes_again
        if fault.reason is Reason.TOO_FAR:
            reach = show(soldier.kind.reach_mm)
            return f"That one does not count. Draw a new one within {reach} of {name}'s head."
        return "That one does not count. Take the turn with another soldier, or move."

    def _with_base(self, move: Move) -> Move:
        based = replace(move, base=True)
        battle = self._record.battle
        if check(battle, based):
            return move
        heals = play(battle, based).battle.soldiers != play(battle, move).battle.soldiers
        return based if self._dialogue.confirm(Topic.BASE, "Base?", heals, Region(move.to, 90)) else move

    def _void(self, ink: TurnInk, message: str) -> None:
        self._record = self._record.add(void_ink(ink))
        self._messages.append(message)

    def _settle_the_fallen(self, gone: list[Soldier]) -> None:
        """Struck off the paper, though by our count he lives."""
        for soldier in gone:
            battle = self._record.battle
            if life := battle.soldier(soldier.id).life:
                text = f"Is {battle.name_of(soldier.id)} destroyed? He looks struck out, but has {life} life."
                likely = self._change.gone(soldier.id) >= CERTAIN and life <= 2
                if self._dialogue.confirm(Topic.FALLEN, text, likely, Region(soldier.figure.head)):
                    self._record = self._record.add(SetLife(soldier.id, 0))

    def _confirm_lives(self, struck_out: list[Soldier]) -> None:
        """Shows every life as counted, with none for those struck out, and takes the players' word."""
        battle = self._record.battle
        lives = {soldier.id: soldier.life for soldier in battle.soldiers}
        lives |= {soldier.id: 0 for soldier in struck_out if self._change.gone(soldier.id) >= CERTAIN}
        answers = as_answers({"yes": "Yes", "no": "No"})
        text = "Several turns had no photo. Are these lives right?"
        allowed = {name: [str(life) for life in range(battle.full_life(name) + 1)] for name in lives}
        changes = self._dialogue.ask_corrections(
            Question(Topic.LIVES, text, answers, lives=tuple(lives.items())), allowed
        )
        if changes is None:
            lives = {soldier.id: self._asked_life(soldier) for soldier in battle.soldiers}
        else:
            lives |= {name: int(life) for name, life in changes.items()}
        self._record = with_lives(self._record, lives)

    def _asked_life(self, soldier: Soldier) -> int:
        battle, likely = self._record.battle, [self._change.lives.get(soldier.id), soldier.life]
        name, full = battle.name_of(soldier.id), battle.full_life(soldier.id)
        return ask_life(self._dialogue, name, soldier.figure.head, likely, full)


def early_passer(record: Record) -> Side | None:
    """The side that has just passed out of turn, because the other's turn is drawn but has had no photo."""
    last = record.steps[-1] if record.steps else None
    is_early = last and last.ruling.illegal and last.ruling.illegal.reason is Reason.NOT_YOUR_TURN
    return last.ruling.side if last and is_early and isinstance(last.action, Pass) else None


def ruling_of(step: Step, error_mm: float) -> MarkRuling | None:
    """How an X or an arrow fell on the pieces that stood then."""
    if not (isinstance(step.action, Attack | Shoot) and step.mark):
        return None
    pieces = [SeenPiece(piece, 1.0) for piece in step.before.standing_pieces()]
    return rule_on(SeenMark(step.mark, 1.0), pieces, error_mm, step.before.rules.mark_sizes)
