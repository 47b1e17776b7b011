"""The members of a set: its texts under the names that fit, with their variants in an index."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fusedb.arrays import unit
from fusedb.results import Result
from fusedb.sets.meanings import meanings
from fusedb.sets.saved import SavedSet
from fusedb.store.glossary import Glossary
from fusedb.store.statistics import Statistics


@dataclass(frozen=True)
class Member(Result):
    """A term of a set. `term` is the set's `typed` text in the case that fits; `count` is 0 if the index lacks it."""

    term: str
    variants: tuple[str, ...]
    typed: str
    count: int

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.term, *self.variants)


def resolve(saved: SavedSet, glossary: Glossary, statistics: Statistics) -> list[Member]:
    """A member for each seed and accepted term. No spelling that the user rejected or excluded is among them."""
    seeds = glossary.find(saved.terms, every_casing=True)
    terms = glossary.terms(number for seed in seeds for number in seed.ids)
    ids = np.array(list(terms), int)
    joined = unit(np.hstack([statistics.vectors(view, ids) for view in statistics.views]))
    groups = meanings(seeds, terms, dict(zip(terms, joined, strict=True)), set(saved.rejected))

    refused = {*saved.rejected, *saved.excluded_variants}
    written = [[text for term in taken for text in term.spellings if text not in refused] for taken in groups]
    of_words = mostly_words(filter(None, written))
    members = []
    for seed, taken, texts in zip(seeds, groups, written, strict=True):
        typed = seed.text
        # A capital is kept unless it makes another term (`Apple`), or only opens an item in a list of common words.
        known = any(typed in terms[number].spellings for number in seed.ids)
        meant = not typed.islower() and (typed in texts if known else not of_words)
        name = typed if meant or not taken or typed in taken[0].spellings else _recased(typed, texts)
        variants = tuple(dict.fromkeys(text for text in texts if text != name))
        members.append(Member(name, variants, typed, sum(term.count for term in taken)))
    return members


def mostly_words(members: Iterable[Sequence[str]]) -> bool:
    """Whether most of the members, each given as its spellings in the index, are common words and not names."""
    lower = [all(map(str.islower, texts)) for texts in members]
    return 2 * sum(lower) > len(lower)


def distinct(members: Sequence[Member]) -> tuple[Member, ...]:
    """Members that share a spelling become one, under the first name that the set has for it."""
    owners: dict[str, int] = {}
    kept: list[Member] = []
    for member in members:
        place = next((owners[text] for text in member.spellings if text in owners), len(kept))
        if place == len(kept):
            kept.append(member)
        elif new := tuple(text for text in member.spellings if text not in owners):
            kept[place] = replace(kept[place], variants=kept[place].variants + new)
        owners |= {text: place for text in member.spellings if text not in owners}
    return tuple(kept)


def _recased(typed: str, written: list[str]) -> str:
    """Nothing but the case changes: `new york` becomes `New York`, and `Sao Paulo` stays."""
    return next((text for text in written if text.lower() == typed.lower()), typed)
