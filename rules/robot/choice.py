"""The Robot's answer."""

from dataclasses import dataclass

from rules.battle import Action


@dataclass(frozen=True)
class Choice:
    """A turn that the Robot has chosen. `reason` is one sentence, in the Robot's own voice."""

    action: Action
    reason: str
