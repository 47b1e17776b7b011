"""Terms as text: from what a user types to ids, and from ids to names and sentences."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from fusedb.errors import QueryError, UnknownTermError
from fusedb.results import Snippet, Term
from fusedb.store.database import Database
from fusedb.store.statistics import Ids, as_ids
from fusedb.text import language, spelling

LONGEST_TERM = 300
SUGGESTIONS = 4
#: A casing this many times rarer than the commonest is a slip, unless the user types its capitals: `Make` and `make`.
RARE_CASING = 60
#: A snippet of about this many characters reads best.
GOOD_SNIPPET = 130


@dataclass(frozen=True)
class Seed:
    """What a user typed, and the terms that it reaches, commonest first: `apple` and `Apple`."""

    text: str
    ids: tuple[int, ...]


class Glossary:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.language = language.load(database.settings["language"])

    def find(self, texts: Sequence[str], every_casing: bool = False) -> list[Seed]:
        """A seed for each text. One that the index does not know has no ids."""
        choices = [self.forms(text[:LONGEST_TERM]) for text in texts]
        found: dict[str, dict[int, int]] = defaultdict(dict)
        capitalised = {}
        for key, term, count, text in self._database.rows("look_up", keys=[key for keys in choices for key in keys]):
            found[key][term] = found[key].get(term, 0) + count
            if not text.islower():
                capitalised[text] = term
        seeds = []
        for text, keys in zip(texts, choices, strict=True):
            counts = next((found[key] for key in keys if key in found), {})
            ids = sorted(counts, key=lambda term: (-counts[term], term))
            least = 0 if every_casing else max(counts.values(), default=0) / RARE_CASING
            seeds.append(Seed(text, tuple(t for t in ids if counts[t] >= least or t == capitalised.get(text))))
        return seeds

    def require(self, texts: Sequence[str], every_casing: bool = False) -> list[Seed]:
        seeds = self.find(texts, every_casing)
        for seed in seeds:
            if not seed.ids:
                raise self._unknown(seed.text)
        return seeds

    def forms(self, text: str) -> list[str]:
        """The text's key, then that of the text without an article, in the singular and in the plural."""
        key = _key(text)
        article, _, rest = key.partition(" ")
        keys = [key, rest] if rest and article in self.language.articles else [key]
        swaps = [*self.language.plural_endings, *(pair[::-1] for pair in self.language.plural_endings)]
        return keys + [
            key.removesuffix(old) + new for old, new in swaps if key.endswith(old) and len(key) - len(old) > 2
        ]

    def terms(self, ids: Ids) -> dict[int, Term]:
        ids, variants = as_ids(ids), defaultdict(list)
        for _, text, term in sorted(self._database.rows("variants", ids=ids)):
            variants[term].append(text)
        return {
            term: Term(name, count, documents, round(importance, 1), tuple(v for v in variants[term] if v != name))
            for term, name, count, documents, importance in self._database.rows("terms", ids=ids)
        }

    def important(self, containing: str, limit: int, offset: int) -> tuple[Term, ...]:
        ids = [
            row[0] for row in self._database.rows("important_terms", key=_key(containing), limit=limit, offset=offset)
        ]
        terms = self.terms(ids)
        return tuple(terms[term] for term in ids)

    def complete(self, prefix: str, limit: int) -> tuple[str, ...]:
        key = _key(prefix) + " " * (bool(prefix.strip()) and prefix.endswith(" "))
        return tuple(row[0] for row in self._database.rows("completions", key=key, limit=limit))

    def snippets(self, ids: Ids, limit: int, beside: Sequence[str] = ()) -> tuple[Snippet, ...]:
        """Sentences that also hold a text of `beside` come first, and then those of a readable length."""
        if not self._database.settings["has_text"]:
            raise QueryError(f"{self._database.path} was packed without its sentences, so it has no snippets")
        sample = self._database.rows("mentions", ids=as_ids(ids))
        mentions = {row[0]: row[1:] for row in (sample if beside else sample[: 2 * limit + 4])}
        company = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, beside)) or '(?!)'})s?(?!\w)", re.I)

        def rank(row: tuple[int, str, str, str]) -> tuple[bool, int, int]:
            (number, text, *_), (start, length) = row, mentions[row[0]]
            alone = not company.search(f"{text[:start]}\n{text[start + length :]}")
            return alone, abs(len(text) - GOOD_SNIPPET) // 60, number

        sentences = sorted(self._database.rows("sentences", ids=as_ids(mentions)), key=rank)
        return tuple(
            Snippet(text.replace("\n", " "), mentions[number][0], sum(mentions[number]), name, title)
            for number, text, name, title in sentences[:limit]
        )

    def _unknown(self, text: str) -> UnknownTermError:
        where, key = self._database.path.name, _key(text)
        if len(text) > LONGEST_TERM:
            return UnknownTermError(f'"{text[:40]}…" is too long to be a term', text)
        words, lower = key.split(), _storable(text).lower()
        counts = dict(self._database.rows("word_counts", words=[*words, lower]))
        count = counts.get(key) or counts.get(lower)
        least = self._database.settings["least_count"]
        if key in self.language.stop_words:
            message = f'"{text}" is a stop word, and not a term in {where}'
        elif count and not any(map(str.isalpha, key)):
            message = f'"{text}" has no letter, and is not a term in {where} (build with --terms to keep it)'
        elif count:
            times = "once" if count == 1 else f"{count:,} times"
            message = (
                f'"{text}" is in the corpus of {where} {times}, but is too rare on its own to be a term, which needs '
                f"{least} mentions (build with --terms to keep it)"
            )
        elif len(words) > 1 and all(word in counts for word in words):
            message = f'no term "{text}" in {where}: its words are in the corpus, but are too rare together'
        else:
            message = f'no term "{text}" in {where}'
        rows = self._database.rows("similar_keys", key=key, edits=1 + (len(key) > 4), limit=2 * SUGGESTIONS)
        suggestions = list({spelling.key(row[0]): row[0] for row in rows}.values())[:SUGGESTIONS]
        if suggestions:
            message += "; did you mean " + " or ".join(f'"{term}"' for term in suggestions) + "?"
        return UnknownTermError(message, text, suggestions)


def _key(text: str) -> str:
    return spelling.key(_storable(text))


def _storable(text: str) -> str:
    """Bytes that a terminal could not decode arrive as lone surrogates, which SQL cannot take."""
    return text.encode(errors="replace").decode()
