"""An award for every player, each for something that they really did."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.campaign.entries import BattleResult, Purchase, standing_entries
from rules.campaign.ledger import Campaign
from rules.campaign.ranking import Rank
from rules.campaign.statistics import Aim
from rules.text import counted

_PODIUM = {1: ("Champion", "first"), 2: ("Runner-up", "second"), 3: ("Third Place", "third")}
# With fewer, the best hit rate is only luck.
_FEWEST_TRIES = 5


@dataclass(frozen=True)
class Award:
    """A prize at the end of a season. `emblem` is a kind of soldier, "mine", "fort", "heart" or "cup"."""

    title: str
    reason: str
    emblem: str


@dataclass(frozen=True)
class _Term:
    """One player's season: the results in order, what was bought, and the marks that were counted."""

    player: str
    place: int
    results: tuple[BattleResult, ...]
    soldiers: Counter[str]
    mines: int
    aim: Aim

    @property
    def letters(self) -> str:
        """W, D or L for each result."""
        return "".join({self.player: "W", None: "D"}.get(result.winner, "L") for result in self.results)

    @property
    def streak(self) -> int:
        return max((len(list(run)) for letter, run in groupby(self.letters) if letter == "W"), default=0)

    @property
    def opponents(self) -> set[str]:
        return {player for result in self.results for player in result.players} - {self.player}

    @property
    def hit_rate(self) -> float:
        return self.aim.hits / self.aim.tries if self.aim.tries >= _FEWEST_TRIES else 0


def awards(
    campaign: Campaign, ranks: Sequence[Rank], aims: Mapping[str, Aim], forgotten: Collection[str] = ()
) -> dict[str, Award]:
    """An award for each ranked player but the `forgotten`, with as few alike as their seasons allow."""
    terms = [_term(campaign, rank, aims.get(rank.player, Aim())) for rank in ranks]
    named = [term for term in terms if term.player not in forgotten]
    earned = {term.player: [*_club_records(term, terms), *_feats(term, named)] for term in named}
    given = {term.player: award for term in named if (award := _podium_award(term))}
    # Those with the least to choose from choose first.
    for player in sorted(earned, key=lambda player: len(earned[player])):
        taken = Counter(award.title for award in given.values())
        joined = Award("Club Member", "for joining the club", "fort")
        given.setdefault(player, min(earned[player], key=lambda award: taken[award.title], default=joined))
    return {term.player: given[term.player] for term in named}


def _term(campaign: Campaign, rank: Rank, aim: Aim) -> _Term:
    results = tuple(result for result in campaign.results().values() if rank.player in result.players)
    battles = {result.battle for result in results if result.battle}
    used_up = {number for result in results for share in result.shares for number in share.purchases}
    fielded = [
        entry
        for number, entry in standing_entries(campaign.entries).items()
        if isinstance(entry, Purchase) and entry.player == rank.player
        if entry.battle in battles or number in used_up
    ]
    soldiers = Counter(kind for purchase in fielded for kind in purchase.soldiers)
    return _Term(rank.player, rank.place, results, soldiers, sum(purchase.mines for purchase in fielded), aim)


def _podium_award(term: _Term) -> Award | None:
    if term.place not in _PODIUM or not term.letters.strip("L"):
        return None
    title, place = _PODIUM[term.place]
    wins = f", with {counted(term.letters.count('W'), 'win')}" * ("W" in term.letters)
    return Award(title, f"for finishing {place}{wins}", "cup")


def _club_records(term: _Term, club: Sequence[_Term]) -> Iterator[Award]:
    """Awards for the best figure in the club, which others may share."""

    def leads(figure: Callable[[_Term], float], least: float) -> bool:
        return least <= figure(term) == max(map(figure, club))

    aim, draws = term.aim, term.letters.count("D")
    if aim.hits and leads(lambda own: own.hit_rate, aim.hits / aim.tries):
        yield Award("Sharpshooter", f"for the club's best aim: {aim.hits} of {aim.tries} marks hit", "archer")
    if leads(lambda own: own.aim.hits, 2):
        yield Award("Heavy Hitter", f"for landing {aim.hits} hits: nobody landed more", "barbarian")
    if leads(lambda own: own.streak, 2):
        yield Award("Unstoppable", f"for winning {term.streak} in a row: nobody had a longer run", "knight")
    if leads(lambda own: own.mines, 2):
        yield Award("Master of Mines", f"for laying {term.mines} mines: nobody laid more", "mine")
    if leads(lambda own: own.letters.count("D"), 2):
        yield Award("Immovable", f"for holding out to {draws} draws: nobody had more", "fort")


def _feats(term: _Term, club: Sequence[_Term]) -> Iterator[Award]:
    """Awards that need nobody else to have done worse, the rarest first."""
    letters, battles = term.letters, counted(len(term.results), "battle")
    beaten = [result.loser for result in term.results if result.winner == term.player]
    giant = next((other for other in club if other.player in beaten and other.place < term.place), None)
    if giant:
        yield Award("Giant Slayer", f"for beating {giant.player}, who finished higher", "ninja")
    if (rival := _avenged(term)) in [other.player for other in club]:
        yield Award("Table Turner", f"for losing to {rival}, then winning the next time they met", "knight")
    if len(letters) > 1 and "L" not in letters:
        yield Award("Unbeaten", f"for fighting {battles} and losing none", "fort")
    if "LW" in letters:
        yield Award("Comeback Star", "for coming straight back from a defeat to win", "heart")
    if term.streak > 1:
        yield Award("On a Roll", f"for winning {term.streak} in a row", "barbarian")
    if len(letters) > 1 and letters.endswith("W"):
        yield Award("Strong Finisher", "for ending the season with a win", "knight")
    if letters.startswith("W"):
        yield Award("Flying Start", "for winning their very first battle", "ninja")
    for kind, count in term.soldiers.most_common(1):
        yield Award(
            f"{kind.title()} Captain", f"for leading {counted(count, kind.title())} into battle", kind
        )
    if term.aim.hits:
        yield Award("Eagle Eye", f"for landing {counted(term.aim.hits, 'hit')} across the fold", "archer")
    if "D" in letters:
        yield Award("Tough to Beat", f"for holding out to {counted(letters.count('D'), 'draw')}", "fort")
    if "LL" in letters[:-1]:
        yield Award("Lionheart", f"for never giving up, through {battles}", "heart")
    if len(term.opponents) > 1:
        yield Award("Fearless Challenger", f"for taking on {len(term.opponents)} different players", "knight")
    if letters:
        yield Award("Brave Battler", f"for fighting {battles}", "barbarian")


def _avenged(term: _Term) -> str | None:
    """Somebody who beat the player, and lost when they next met."""
    last_winners: dict[str, str | None] = {}
    for result in term.results:
        (other,) = set(result.players) - {term.player}
        if result.winner == term.player and last_winners.get(other) == other:
            return other
        last_winners[other] = result.winner
    return None
