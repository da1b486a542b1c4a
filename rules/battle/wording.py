"""Small turns of phrase that events and refusals share."""

from rules.battle.refusals import Reason, Refusal


def as_sentence(words: str) -> str:
    """Adds a capital and a full stop. A name that opens it keeps the case its owner gave it."""
    return f"T{words[1:]}." if words.startswith("the ") else f"{words}."


def refusal(reason: Reason, words: str, piece: str | None = None) -> Refusal:
    """A refusal whose message is these words as a sentence."""
    return Refusal(reason, as_sentence(words), piece)


def with_article(noun: str) -> str:
    """The noun after "a" or "an"."""
    return f"an {noun}" if noun[0] in "AEIOU" else f"a {noun}"
