"""Possible multi-word terms: the runs of words that a shard proposes, and what stands around each use."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from fusedb.arrays import Ints, Mask, scramble, shifted, spans
from fusedb.text import acronyms, cues, plurals
from fusedb.text.tokens import BREAK, BULLET, CAPITAL, CONTENT, NUMBER, STOP, among, matches
from fusedb.text.vocabulary import Vocabulary

LONGEST_NAME, LONGEST_COLLOCATION = 6, 4
#: Three word ids pack into 64 bits. Ids follow frequency, so only words past the two millionth are left out.
ID_BITS = 21

#: What is noted of each use. `opens` and `closes` refer to a run of content words; a `listed` use is a whole item
#: of a list or the subject of a definition; a `verbal` one follows a verb's marker or is followed by an article.
KINDS = ("name", "joined", "parsed", "defined")
FLAGS = (*KINDS, "plural", "opens", "closes", "whole", "listed", "determined", "verbal")

#: What a word can say of a phrase beside it, as bits.
_CONTENT, _COMMA, _CONJUNCTION, _ITEM, _END, _START, _COPULA, _ARTICLE, _MARKER, _LINK = (1 << i for i in range(10))


@dataclass(frozen=True)
class Roles:
    """What each word of the vocabulary may be in a phrase."""

    content: Mask
    capital: Mask
    frequent: Mask
    name_link: Mask
    name_joint: Mask
    term_link: Mask
    slash: Mask
    #: A lone apostrophe, which is a link only after a word that `ends_in_s`: `Seven Years' War`.
    apostrophe: Mask
    ends_in_s: Mask
    bracket: Mask
    acronym: Mask
    #: A number that is no year, or a letter that would otherwise be a stop word: `Apollo 11`, `vitamin A`, `Charles I`.
    number: Mask
    month: Mask
    article: Mask
    office: Mask
    title: Mask
    vague: Mask
    #: The word whose plural this one looks like, or itself. Phrases are counted under their singular.
    singular: Ints
    signs: Ints

    @classmethod
    def of(cls, vocabulary: Vocabulary, least: int) -> "Roles":
        language, shapes, words = vocabulary.language, vocabulary.shapes, vocabulary.words
        cue, size = cues.of(language.code), len(vocabulary)
        opener = vocabulary.among(cue.name_openers) & (shapes == STOP | CAPITAL)
        content, capital = (shapes & CONTENT > 0) | opener, (shapes == CONTENT | CAPITAL) | opener
        titled = capital & matches(words, r"\p{Ll}")
        slash, article = among(words, ("/",)), among(words, language.articles)
        term_link = among(words, language.term_links) | slash
        apostrophe = among(words, ("'",)) & ("'s" in language.term_links)

        singular = np.arange(size, dtype=np.int32)
        common = np.flatnonzero((shapes == CONTENT) & (vocabulary.counts > 1) & (singular < 1 << ID_BITS))
        singular[common] = common[plurals.singulars(words.take(common), language)]
        signs = np.zeros(size, np.uint16)
        for sign, holds in (
            (_CONTENT, content),
            (_COMMA, among(words, (",", ";"))),
            (_CONJUNCTION, among(words, language.conjunctions)),
            (_ITEM, among(words, cue.list_openers | {":", "("})),
            (_END, among(words, (".", ")"))),
            (_COPULA, among(words, cue.copulas)),
            (_ARTICLE, article),
            (_MARKER, among(words, cue.verb_markers)),
            (_LINK, term_link),
        ):
            signs[holds] |= sign
        signs[BREAK], signs[BREAK + 1 : BULLET + 1] = _START | _END, _COMMA | _CONJUNCTION
        return cls(
            content=content,
            capital=capital,
            frequent=(np.bincount(singular, vocabulary.counts)[singular] >= least) & (singular < 1 << ID_BITS),
            name_link=among(words, language.name_links | {"&", "'s"}) | apostrophe,
            name_joint=among(words, cue.name_joints),
            term_link=term_link | apostrophe,
            slash=slash,
            apostrophe=apostrophe,
            ends_in_s=content & matches(words, r"s$"),
            bracket=among(words, ("(",)),
            acronym=content & acronyms.look_like_acronyms(words),
            number=matches(words, r"^(?:\d{1,3}|[3-9]\d{3}|\d{5}|A|I)$") & (shapes & (NUMBER | STOP) > 0),
            month=vocabulary.among(language.months),
            article=article,
            office=vocabulary.among(cue.offices) & titled,
            title=vocabulary.among(cue.offices | cue.ranks) & titled,
            vague=vocabulary.among(cue.vague),
            singular=singular,
            signs=signs,
        )


class Sieve:
    """Most candidates occur once. Counts by digest, which can only be too high, rule them out in little memory."""

    def __init__(self, words: int) -> None:
        self._counts = np.zeros(1 << min(words.bit_length(), 30), np.uint8)

    @staticmethod
    def sift(proposals: pa.Table, frequent: Ints) -> pa.Table:
        slots = proposals["digest"].to_numpy() & np.uint32(len(frequent) * 8 - 1)
        return proposals.drop_columns("digest").filter(frequent[slots >> 3] >> (slots & 7) & 1 > 0)

    def add(self, digests: Ints) -> None:
        slots, counts = np.unique(digests & np.uint32(len(self._counts) - 1), return_counts=True)
        self._counts[slots] = np.minimum(self._counts[slots] + counts, 255)

    def frequent(self, least: int) -> Ints:
        """A bit for each slot."""
        return np.packbits(self._counts >= least, bitorder="little")


def propose(ids: Ints, in_heading: Mask, roles: Roles) -> pa.Table:
    """One row for each use of a possible phrase."""
    content, usable = roles.content[ids], roles.frequent[ids] & ~in_heading
    capital, link, number = roles.capital[ids], roles.term_link[ids], roles.number[ids]
    signs, found = roles.signs[ids], []
    marks = np.flatnonzero(roles.apostrophe[ids])
    usable[marks] &= roles.ends_in_s[ids[marks - 1]]

    unusable = np.cumsum(~usable, dtype=np.int32)
    for flag, (starts, ends) in _names(ids, capital, roles):
        whole = unusable[ends - 1] == unusable[starts - 1]
        for length in range(2, LONGEST_NAME + 1):
            found.append(_uses(ids, signs, starts[whole & (ends - starts == length)], length, flag, roles))

    at = np.flatnonzero(content & usable & ~roles.month[ids])
    loose, all_capital = np.zeros(len(at), bool), capital[at]
    for length in range(2, LONGEST_COLLOCATION + 1):
        last = at + length - 1
        goes_on = usable[last] & (content[last] | (link[last] | number[last]) & ~loose)
        at, last = at[goes_on], last[goes_on]
        loose = loose[goes_on] | ~content[last]
        all_capital = all_capital[goes_on] & (capital[last] | link[last] & ~roles.slash[ids[last]])
        found.append(_uses(ids, signs, at[~link[last] & ~all_capital], length, None, roles))
    return pa.concat_tables(found)


def propose_parsed(ids: Ints, roles: Roles) -> pa.Table:
    """The same for a parser's noun phrases, which stand between BREAKs. Articles and vague modifiers are cut off."""
    starts, ends = spans(ids != BREAK)
    opens = np.append(np.flatnonzero((roles.content & ~roles.vague)[ids]), len(ids))
    starts = np.minimum(opens[np.searchsorted(opens, starts)], ends)
    unfit = np.cumsum(~(roles.frequent & (roles.content | roles.term_link | roles.name_link) & ~roles.slash)[ids])
    sound = (unfit[ends - 1] == unfit[starts - 1]) & roles.content[ids[ends - 1]]
    signs = np.full(len(ids), _CONTENT, np.uint16)
    return pa.concat_tables(
        _uses(ids, signs, starts[sound & (ends - starts == length)], length, "parsed", roles)
        for length in range(2, LONGEST_NAME + 1)
    )


def propose_defined(ids: Ints, vocabulary: Vocabulary, roles: Roles) -> pa.Table:
    """The same for the words that an acronym stands for, whatever their kind: `Food and Drug Administration (FDA)`."""
    ends = np.flatnonzero(roles.bracket[ids])
    ends = ends[roles.acronym[ids[ends + 1]]]
    lengths = acronyms.spelt_out(ids, ends, vocabulary, LONGEST_NAME)
    rare, signs = np.cumsum(~roles.frequent[ids], dtype=np.int32), np.full(len(ids), _CONTENT, np.uint16)
    lengths[rare[ends - 1] > rare[ends - lengths - 1]] = 0
    return pa.concat_tables(
        _uses(ids, signs, ends[lengths == length] - length, length, "defined", roles)
        for length in range(2, LONGEST_NAME + 1)
    )


def habits(ids: Ints, roles: Roles) -> Ints:
    """For each word: its uses, those as a verb, and those as a whole noun phrase (`the bear .`, `of hockey ,`)."""
    signs = roles.signs[ids]
    before, after = shifted(signs, -1), shifted(signs, 1)
    nominal = (before & (_ARTICLE | _LINK) > 0) & (after & (_CONTENT | _ARTICLE) == 0)
    picks = (ids, ids[_verbal(before, after)], ids[nominal])
    return np.stack([np.bincount(picked, minlength=len(roles.signs)) for picked in picks])


def unpack(table: pa.Table) -> Ints:
    """The word ids of each row, padded with zeros."""
    halves = (table["head"].to_numpy(), table["tail"].to_numpy())
    mask = np.uint64((1 << ID_BITS) - 1)
    return np.stack([(half >> np.uint64(i * ID_BITS) & mask).astype(np.int32) for half in halves for i in range(3)], 1)


def _verbal(before: Ints, after: Ints) -> Mask:
    return (before & _MARKER > 0) | (after & _ARTICLE > 0)


def _uses(ids: Ints, signs: Ints, at: Ints, length: int, kind: str | None, roles: Roles) -> pa.Table:
    words = [ids[at + place] for place in range(length)]
    plural, words[-1] = roles.singular[words[-1]] != words[-1], roles.singular[words[-1]]
    packed = np.zeros((2, len(at)), np.uint64)
    for place, word in enumerate(words):
        packed[place // 3] |= word.astype(np.uint64) << np.uint64(place % 3 * ID_BITS)

    before, after = signs[at - 1], signs[at + length]
    opens, closes = before & _CONTENT == 0, after & _CONTENT == 0
    determined = before & _ARTICLE > 0
    outside = np.where(determined, signs[at - 2], before)
    listed = (
        (outside & _COMMA > 0) & (after & (_COMMA | _CONJUNCTION) > 0)
        | (outside & _ITEM > 0) & (after & (_COMMA | _CONJUNCTION) > 0) & ~determined
        | (outside & _CONJUNCTION > 0) & (after & (_COMMA | _END) > 0)
        | (outside & _START > 0) & (after & _COPULA > 0) & ~determined
    )
    kinds = (np.full(len(at), kind == flag) for flag in KINDS)
    flags = (*kinds, plural, opens, closes, opens & closes, listed, determined, _verbal(before, after))
    digest = (scramble(scramble(packed[0].copy()) + packed[1]) >> np.uint64(32)).astype(np.uint32)
    return pa.table({"digest": digest, "head": packed[0], "tail": packed[1], **dict(zip(FLAGS, flags, strict=True))})


def _names(ids: Ints, capital: Mask, roles: Roles) -> list[tuple[str, tuple[Ints, Ints]]]:
    """Runs of capitalised words, their parts after a title, and the longer runs that `of the` or `and` make of them."""
    link_or_article = roles.name_link[ids]
    before, after = shifted(capital, -1), shifted(capital, 1)
    double = link_or_article & ~roles.article[ids] & before & shifted(link_or_article & after, 1)
    linked = link_or_article & before & after | double | shifted(double, -1)
    starts, ends = spans(capital | linked)
    links = np.cumsum(linked, dtype=np.int32)
    has_link = links[ends - 1] > links[starts]
    joined = np.flatnonzero((starts[1:] == ends[:-1] + 1) & roles.name_joint[ids[ends[:-1]]])

    plain_starts, plain_ends = spans(capital)
    title = roles.title[ids]
    titled = np.flatnonzero(shifted(title, -1) & capital & ~title)
    return [
        ("name", (plain_starts, plain_ends)),
        ("name", (titled, plain_ends[np.searchsorted(plain_ends, titled, side="right")])),
        ("name", (starts[has_link], ends[has_link])),
        ("joined", (starts[joined], ends[joined + 1])),
    ]
