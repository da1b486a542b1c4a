"""Fair play in words: what is asked for, and who did what."""

from rules.battle import AgreeDraw, CallTime, Players, Strike
from rules.record import LogItem, TakeBack, told_of
from webapp.play.sender import Party
from webapp.play.state import Author, Favour, Request

_WISHES = {
    Favour.TIME: "says that time is up",
    Favour.DRAW: "wants to call it a draw",
    Favour.RESIGN: "wants to give up",
    Favour.LIFE: "wants to change the hearts",
    Favour.OVERRULE: "says that a mark hit something else",
    Favour.TAKE_BACK: "wants to take back the last turn",
    Favour.UNDO: "wants to undo a correction",
    Favour.MEND: "says that the paper was read wrongly",
    Favour.ILLEGAL: "wants a turn to count that breaks the rules",
    Favour.TAPPED_HIT: "claims a hit with no photo",
    Favour.THEIR_TURN: "has answered a question about {whose} turn",
    Favour.SET_UP: "wants to play with these armies",
    Favour.FRESH_SHEET: "wants to carry on from this sheet",
    Favour.ENDING: "has a photo that ends the battle",
    Favour.REMATCH: "wants a rematch",
}


def request_text(request: Request, players: Players) -> str:
    """Who asks for what, as a sentence."""
    wish = _WISHES[request.favour].format(whose=players.whose(request.by.enemy))
    return f"{players.name(request.by)} {wish}."


def credited(text: str, item: LogItem, author: Author | None, players: Players) -> str:
    """A line of the log, with who asked for it and who agreed, or else that the teacher did it."""
    if author is None:
        return text
    if author.by.seat and author.agreed_by:
        name = players.name(author.by.seat)
        return f"{told_of(name, text)} {name} asked, and {_agreement(author.agreed_by, players)}."
    if author.by is not Party.TEACHER:
        return text
    names_nobody = isinstance(item, CallTime | AgreeDraw | TakeBack | Strike)
    return f"{text} The teacher entered this." if names_nobody else told_of("The teacher", text)


def _agreement(party: Party, players: Players) -> str:
    if party.seat:
        return f"{players.name(party.seat)} agreed"
    return "the teacher agreed" if party is Party.TEACHER else "it was agreed on a shared screen"
