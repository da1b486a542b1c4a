"""What the players should write on the paper after a turn."""

from collections.abc import Iterator

from rules.battle import Battle


def paperwork(before: Battle, after: Battle) -> Iterator[str]:
    for old, new in zip(before.soldiers, after.soldiers, strict=True):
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
        yield f"Cross out {after.name_of(mine.id)} that blew up."
    for was, held in zip(before.strongholds, after.strongholds, strict=True):
        if held.life != was.life:
            name = after.name_of(held.fort.id)
            yield f"Write {held.life} beside {name}." if held.life else f"Cross out {name}."
