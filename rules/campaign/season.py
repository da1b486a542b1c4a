"""What a campaign keeps beside its ledger and its rounds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Season:
    """Who is playing, and whether the season is over. Campaigns store these fields: add, but never rename.

    The `away` are left out of rounds until they are back. The `retired` have left, and keep their results.
    The `forgotten` are retired too, and go by a name that is not their own.
    """

    has_store: bool = True
    away: tuple[str, ...] = ()
    retired: tuple[str, ...] = ()
    forgotten: tuple[str, ...] = ()
    ended: bool = False
