"""Giving a player another name, in all that a campaign holds and in sentences."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.campaign.entries import BattleResult, Entry, Reversal
from rules.campaign.matching import Match
from rules.campaign.rounds import Round
from rules.campaign.season import Season
from rules.text import MAX_NAME_LENGTH


@dataclass(frozen=True)
class Renaming:
    """Each method returns its argument with the `new` name in place of the `old`."""

    old: str
    new: str

    def name(self, player: str) -> str:
        return self.new if player == self.old else player

    def entry(self, entry: Entry) -> Entry:
        if isinstance(entry, Reversal):
            return entry
        if not isinstance(entry, BattleResult):
            return replace(entry, player=self.name(entry.player))
        one, two = (replace(share, player=self.name(share.player)) for share in entry.shares)
        return replace(entry, shares=(one, two), winner=entry.winner and self.name(entry.winner))

    def round(self, drawn: Round) -> Round:
        pairs = tuple((self.name(one), self.name(two)) for one, two in drawn.pairs)
        seeds, marked_away = map(self._all, (drawn.seeds, drawn.marked_away))
        return Round(pairs, drawn.bye and self.name(drawn.bye), drawn.after, seeds, marked_away)

    def season(self, season: Season) -> Season:
        away, retired, forgotten = map(self._all, (season.away, season.retired, season.forgotten))
        named_after = tuple((self.name(player), earlier) for player, earlier in season.named_after)
        return replace(season, away=away, retired=retired, forgotten=forgotten, named_after=named_after)

    def match(self, match: Match) -> Match:
        one, two = self._all(match.players)
        return replace(match, players=(one, two), top=match.top and self.name(match.top))

    def sentence(self, text: str, others: Iterable[str] = ()) -> str:
        """Replaces whole words only, and leaves the names of `others` alone: "Ann B" is not "Ann"."""
        old = self.old.strip()
        spellings = {old, old[:1].upper() + old[1:]}
        names = sorted({*spellings, *filter(None, map(str.strip, others))}, key=len, reverse=True)
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
        return re.sub(pattern, lambda found: self.new if found[0] in spellings else found[0], text)

    def _all(self, players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(self.name, players))


def name_of_pair(south: str, north: str) -> str:
    """The name of a campaign that began as one battle."""
    return f"{south} v {north}"[:MAX_NAME_LENGTH]


def name_after_renaming(
    name: str, season: Season, renaming: Renaming, players: Sequence[str]
) -> tuple[str, Season]:
    """A campaign's name and season once a player is renamed. Only a name that nobody chose follows theirs.

    If the old name stays in it, the season notes whose it was, so that forgetting them can remove it.
    """
    if name == name_of_pair(*players[:2]):
        return name_of_pair(*map(renaming.name, players[:2])), season
    if renaming.sentence(name, players) == name:
        return name, season
    return name, replace(season, named_after=(*season.named_after, (renaming.old, renaming.old)))


def name_without(name: str, season: Season, renaming: Renaming, players: Sequence[str]) -> tuple[str, Season]:
    """A campaign's name and season with none of the names that a player has had."""
    earlier = {word for player, word in season.named_after if player == renaming.old}
    for word in sorted({renaming.old, *earlier}, key=len, reverse=True):
        name = Renaming(word, renaming.new).sentence(name, (*players, renaming.new))
    others = tuple(pair for pair in season.named_after if pair[0] != renaming.old)
    return name[:MAX_NAME_LENGTH], replace(season, named_after=others)
