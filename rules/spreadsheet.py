"""Keeps a name as text in a CSV file, where a spreadsheet would run it or turn it into a number."""

import re

# Where a cell could start with = + - or @, in either width. In much of Europe, cells are split at semicolons.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_TRUTH_OR_ERROR = re.compile(r"true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|#.*[!?]|#n/a")
# The only words that a number, a date or a time can hold.
_WORD_OF_A_NUMBER = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|(nov|dec)(ember)?|[ap]m?|st|nd|rd|th|[etz]"
)


def spreadsheet_text(name: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would not leave as it is."""
    guarded = _BEFORE_A_FORMULA.sub("'", name)
    return f"'{guarded}" if _would_be_converted(name) and not guarded.startswith("'") else guarded


def _would_be_converted(name: str) -> bool:
    plain = name.strip().casefold()
    if _TRUTH_OR_ERROR.fullmatch(plain):
        return True
    words = re.findall(r"[^\W\d]+", plain)
    return any(map(str.isdecimal, plain)) and all(map(_WORD_OF_A_NUMBER.fullmatch, words))
