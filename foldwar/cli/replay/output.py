"""A recorded battle for a person, or for a program."""

from collections.abc import Mapping

from rules.battle import Refusal
from rules.record import Record, scoreboard, story
from rules.sheet import Side


def as_json(record: Record) -> dict[str, object]:
    """The state that a record ends in, as `foldwar replay --json` prints it."""
    battle = record.battle
    living = [soldier for soldier in battle.soldiers if soldier.life]
    forts: dict[Side, int] = {}
    for fort_state in battle.forts:
        forts[fort_state.fort.side] = forts.get(fort_state.fort.side, 0) + fort_state.life
    return {
        "life": {soldier.id: soldier.life for soldier in battle.soldiers},
        "arm": {soldier.id: soldier.arm_turns for soldier in living if soldier.arm_turns},
        "lame": [soldier.id for soldier in living if soldier.lame],
        "mines": {side: sum(mine.side is side for mine in battle.mines) for side in Side},
        "forts": forts,
        "result": battle.result,
        "refused": _faults(record.refused),
        "flagged": _faults(record.flagged),
        "to_play": None if battle.result else battle.to_play,
    }


def as_text(record: Record) -> str:
    """A record's story, turn by turn, and then its scoreboard."""
    lines = []
    for turn, sentences in enumerate(story(record), 1):
        lines.append(f"{turn:>4}  " + "\n      ".join(sentences))
    return "\n".join([*lines, "", *scoreboard(record.battle)])


def _faults(by_turn: Mapping[int, Refusal]) -> list[dict[str, object]]:
    return [
        {"turn": turn, "reason": fault.reason, "message": fault.message} for turn, fault in by_turn.items()
    ]
