"""What a campaign keeps beside its ledger and its rounds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Season:
    """Who is playing, and whether the season is over. Campaigns store these fields: add, but never rename.

    The `away` are left out of rounds until they are back. The `retired` have left, and keep their results.
    The `forgotten` are retired too, and go by a name that is not their own.
    `named_after` holds a renamed player and an earlier name of theirs that the campaign's own name has in it.
    """

    has_store: bool = True
    away: tuple[str, ...] = ()
    retired: tuple[str, ...] = ()
    forgotten: tuple[str, ...] = ()
    ended: bool = False
    named_after: tuple[tuple[str, str], ...] = ()
