"""Acronyms, and the words that they stand for."""

import re

import numpy as np
import pyarrow as pa

from fusedb.arrays import Ints, Mask
from fusedb.text.spelling import key
from fusedb.text.tokens import CONTENT, STOP, matches
from fusedb.text.vocabulary import Vocabulary

#: One word is spelt out by chance too easily (`Canada (CAD)`), unless it is this long (`tuberculosis (TB)`).
SHORTEST_WORD = 10


def look_like_acronyms(texts: pa.Array) -> Mask:
    return matches(texts, r"^\S{2,10}$") & matches(texts, r"\p{Lu}.*\p{Lu}")


def abbreviates(short: str, long: str, stop_words: frozenset[str]) -> bool:
    """Whether the acronym's letters run through the long form, and take in the first letter of each of its words."""
    letters = "".join(filter(str.isalnum, key(re.sub(r"(?<=[A-Z])s$", "", short))))
    words = [key(word) for word in long.split()]
    if len(long) < 2 * len(letters) or letters in words or (len(words) == 1 and len(long) < SHORTEST_WORD):
        return False
    # The numbers of letters that the words so far can account for.
    reached = {0}
    for word in words:
        taken = {used + 1 for used in reached if letters[used : used + 1] == word[:1]}
        for character in word[1:]:
            taken |= {used + 1 for used in taken if letters[used : used + 1] == character}
        reached = taken | reached if word in stop_words or len(word) < 3 else taken
    return len(letters) in reached


def spelt_out(ids: Ints, brackets: Ints, vocabulary: Vocabulary, longest: int) -> Ints:
    """For each bracket that opens with an acronym, the most words before it that the acronym stands for, or 0."""
    rows = ids[brackets[:, None] + np.arange(-longest, 2)]
    rows, slots = np.unique(rows, axis=0, return_inverse=True)
    texts = np.array(vocabulary.words.take(rows.ravel()).to_pylist(), object).reshape(rows.shape)
    shapes = vocabulary.shapes[rows[:, :longest]]
    unbroken = np.logical_and.accumulate(shapes[:, ::-1] & (CONTENT | STOP) > 0, axis=1)[:, ::-1]
    lengths = np.zeros(len(rows), int)
    for row, start in zip(*np.nonzero((unbroken & (shapes & CONTENT > 0))[:, :-1]), strict=True):
        *words, _, short = texts[row, start:]
        if not lengths[row] and words[0][0].lower() == short[0].lower():
            lengths[row] = len(words) * abbreviates(short, " ".join(words), vocabulary.language.stop_words)
    return lengths[slots]
