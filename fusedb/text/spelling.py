"""How terms are written and compared. This module is on the query path, so it stays light."""

import re
import unicodedata
from collections.abc import Iterable

_MARKS = re.compile("[\u00ad\u0300-\u036f]")
_GAPS = re.compile(r"[\s_\-‐‑–—/]+")
_DOTS = re.compile(r"(?<=\w)\.(?!\w\w)")
_TIGHT = re.compile(r" (?='s\b)|(?<=s) (?=' )|(?<=\w') | (?=[/,!?:)])|(?<=[/(]) ")


def key(text: str) -> str:
    """What a typed seed is looked up by: no case, accents, hyphens or abbreviation dots, and `_` as a space."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text.replace("’", "'")))
    text = text.casefold()
    return text if text.isalnum() else _GAPS.sub(" ", _DOTS.sub("", text)).strip()


def join(words: Iterable[str]) -> str:
    """Write tokens as a person would: `Crohn 's disease` and `TCP / IP` close up."""
    return _TIGHT.sub("", " ".join(words))
