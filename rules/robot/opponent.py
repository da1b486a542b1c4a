"""The Robot as a person's opponent: it has the north half, and answers each turn."""

from dataclasses import dataclass

from rules.battle.placing import Placement
from rules.house import Army, HouseRules
from rules.record import Record, Step
from rules.referee.one_army import EMPTY_HALF
from rules.robot.deploying import place_army
from rules.robot.levels import Level
from rules.robot.priorities import choose_turn
from rules.sheet import Polyline

ROBOT_SIDE = EMPTY_HALF


@dataclass(frozen=True)
class Opponent:
    """The Robot in one battle: it places an army and answers each turn."""

    level: Level
    seed: int

    def place(self, rules: HouseRules, army: Army, sheet: Polyline) -> Placement:
        return place_army(rules, sheet, ROBOT_SIDE, army, self.level, self.seed)

    def answer(self, record: Record) -> Record:
        """The record with the Robot's turn, if one is due."""
        if record.battle.result or record.battle.to_play is not ROBOT_SIDE:
            return record
        return record.add(choose_turn(record.battle, ROBOT_SIDE, self.level, self.seed).action)

    def reason_for(self, step: Step) -> str:
        """For a turn that `answer` has just added."""
        return choose_turn(step.before, ROBOT_SIDE, self.level, self.seed).reason
