"""What the players should write on the paper after a turn."""

from collections.abc import Iterator

from rules.battle import Battle
from rules.sheet import Side


def paperwork(before: Battle, after: Battle, empty_half: Side | None = None) -> Iterator[str]:
    for old, new in zip(before.soldiers, after.soldiers, strict=True):
        if new.side is empty_half:
            continue
        name = after.name_of(new.id)
        if old.life and not new.life:
            yield f"Cross out {name}."
        elif new.life != old.life:
            yield f"Write {new.life} beside {name}."
        if new.life and new.lame and not old.lame:
            yield f"Scribble on {name}'s leg."
        if new.life and new.arm_turns and not old.arm_turns:
            yield f"Scribble on {name}'s arm."
    for mine in after.spent_mines[len(before.spent_mines) :]:
        if mine.side is not empty_half:
            yield f"Cross out {after.name_of(mine.id)} that blew up."
    for was, fort_state in zip(before.forts, after.forts, strict=True):
        if fort_state.life != was.life and fort_state.fort.side is not empty_half:
            name = after.name_of(fort_state.fort.id)
            yield f"Write {fort_state.life} beside {name}." if fort_state.life else f"Cross out {name}."
