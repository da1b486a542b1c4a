"""What the headings of a roster's columns mean."""

import re
import unicodedata
from collections.abc import Sequence

_CHILD = (
    r"(player|pupil|student|child|children|kid|member|learner|participant|attendee|eleve|schuler|alumno)"
    r"( ?s)?"
)


def _heading(words: str) -> re.Pattern[str]:
    """Those words, and such as "Pupil's ...", "Your ..." and "... of child"."""
    return re.compile(rf"(what is )?(the |your )?({_CHILD} ?)?(legal )?({words})( of (the )?{_CHILD})?")


_PREFERRED = _heading(r"(preferred|chosen)( first| fore)? ?names?|known as|rufname")
_FIRST = _heading(r"(first|given|fore|christian) ?names?|first|vorname|prenom|nombre|voornaam")
_LAST = _heading(
    r"(last|family|sur|second) ?names?|last|nachname|familienname|nom de famille|apellidos?|achternaam"
)
_WHOLE = _heading(r"(full |display )?names?|nom|naam|nome|名前|氏名|姓名")
# Columns of names that count only where there is no better one, since "Player" may hold a number.
_WEAK = re.compile(rf"((club|class|our) )?{_CHILD}( list)?|nick ?names?|who|roster|register|class list")
_OTHER = re.compile(
    r"class|klasse|classe|form|year( group)?|grade|age|house|group|timestamp|date|e ?mail( address)?"
    rf"|({_CHILD} )?(id|number|no)|notes?|gender|teacher|wins|points|score"
)


def is_heading(row: Sequence[str], *, sure: bool = False) -> bool:
    """Whether a row names its columns, and is not a player. To be `sure`, it must say "name" or the like."""
    titles = [_plain(cell) for cell in row if cell]
    patterns = [_PREFERRED, _FIRST, _LAST, _WHOLE]
    if not sure:
        patterns += [_WEAK, _OTHER] if len(titles) > 1 else [_WEAK]
    return any(pattern.fullmatch(title) for title in titles for pattern in patterns)


def name_columns(headings: Sequence[str], candidates: Sequence[int]) -> tuple[int, ...]:
    """Which of the candidate columns make up a name, the first name first. Empty if it cannot be told."""

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [at for at in candidates if pattern.fullmatch(_plain(headings[at]))]

    first, last, whole = headed(_PREFERRED) or headed(_FIRST), headed(_LAST), headed(_WHOLE)
    if first and last:
        return first[0], last[0]
    if whole and (first or last):
        # Beside "Vorname", "Name" is the surname; beside "Surname", it is the first name.
        if headed(_PREFERRED) or _plain(headings[whole[0]]) not in ("name", "nom", "naam", "nome"):
            return (whole[0],)
        return (first[0], whole[0]) if first else (whole[0], last[0])
    found = whole or first or headed(_WEAK)
    if not found:
        found = [at for at in candidates if not _OTHER.fullmatch(_plain(headings[at]))]
    return tuple(found) if len(found) == 1 else ()


def _plain(heading: str) -> str:
    """In lower case, with no accents, punctuation or remark in brackets."""
    letters = unicodedata.normalize("NFKD", heading.partition("(")[0].casefold())
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))
