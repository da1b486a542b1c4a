"""What the players should write on the paper after a turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.battle import Battle
from rules.sheet import Figure, Point, Polyline, Side


@dataclass(frozen=True)
class PaperJob:
    """One thing to draw, at a place on the sheet. A `life` to write goes beside that place."""

    task: Literal["write", "cross_out", "scribble"]
    at: Point
    sentence: str
    life: int = 0


def paperwork(before: Battle, after: Battle, empty_half: Side | None = None) -> Iterator[str]:
    """What to write on the paper, in sentences, to bring it from one battle to the other."""
    return (job.sentence for job in paper_jobs(before, after, empty_half))


def paper_jobs(before: Battle, after: Battle, empty_half: Side | None = None) -> Iterator[PaperJob]:
    """The same, with the place of each."""
    for old, new in zip(before.soldiers, after.soldiers, strict=True):
        if new.side is empty_half:
            continue
        name, figure = after.name_of(new.id), new.figure
        if new.life != old.life:
            yield _new_life(name, figure.head, new.life)
        if new.life and new.lame and not old.lame:
            yield PaperJob("scribble", _on_limb(figure, figure.legs), f"Scribble on {name}'s leg.")
        if new.life and new.arm_turns and not old.arm_turns:
            yield PaperJob("scribble", _on_limb(figure, figure.arms), f"Scribble on {name}'s arm.")
    for mine in after.spent_mines[len(before.spent_mines) :]:
        if mine.side is not empty_half:
            yield PaperJob("cross_out", mine.centre, f"Cross out {after.name_of(mine.id)} that blew up.")
    for was, fort_state in zip(before.forts, after.forts, strict=True):
        fort = fort_state.fort
        if fort_state.life != was.life and fort.side is not empty_half:
            yield _new_life(after.name_of(fort.id), fort.centre, fort_state.life)


def _new_life(name: str, at: Point, life: int) -> PaperJob:
    if life:
        return PaperJob("write", at, f"Write {life} beside {name}.", life)
    return PaperJob("cross_out", at, f"Cross out {name}.")


def _on_limb(figure: Figure, limbs: tuple[Polyline, ...]) -> Point:
    """The end of one of them; or his head, if a hit was tapped in on a limb that was never read."""
    return next((limb[-1] for limb in limbs if limb), figure.head)
