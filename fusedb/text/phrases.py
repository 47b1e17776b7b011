"""Choosing multi-word terms among the candidates, by their counts over the whole corpus."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fusedb.arrays import Floats, Ints, Mask
from fusedb.text.candidates import FLAGS, LONGEST_COLLOCATION, LONGEST_NAME, Roles, unpack
from fusedb.text.matching import Phrases, Trie
from fusedb.text.tokens import among, matches
from fusedb.text.vocabulary import Vocabulary

#: Normalised PMI across a collocation's weakest joint. Lower finds more terms, and more chance pairs. The more
#: often a collocation is an item of a list, the less it needs: one figure for hardly ever, then one for each of LISTED.
LEAST_ASSOCIATION = np.array([0.44, 0.32, 0.22, 0.10])
#: Uses as an item of a list, and their share of all uses.
LISTED = ((1, 0.03), (2, 0.10), (3, 0.20))
#: More is asked where chance pairs are commoner: with a stop word or a number inside, and of three words or more.
LOOSE_EXTRA, LONG_EXTRA = 0.14, 0.08
#: Less is asked of two nouns that mostly stand by themselves (`art history`), down to this.
COMPOUND_ASSOCIATION = 0.28
#: The listed terms that must share a last word before its other compounds are trusted.
SMALLEST_FAMILY = 8
#: From this association a collocation gets the benefit of the doubt about its start and its parts of speech.
TIGHT = 0.55
#: The share of a collocation's uses that start, and that end, a run of content words; or else the share that do
#: both at once. They rule out `high blood`.
LEAST_COMPLETE, LEAST_WHOLE = 0.3, 0.1
#: A word with this share of verbal uses can be a verb, and one with this share of nominal uses can be a noun.
VERB_SHARE, NOUN_SHARE = 0.2, 0.015
#: A phrase with a word that can be a verb needs this share of its uses after an article or in a list.
LEAST_NOMINAL = 0.25
#: `TCP/IP` is one term, and `Java/Python` a list: the share of the rarer word's uses that the pair must have.
LEAST_SLASH_SHARE = 0.4
#: The same for `Trinidad and Tobago` against `Marx and Engels`.
LEAST_JOINED_SHARE = 0.6
#: The same for a name that is seen only twice, and may be a list without its commas (`Git Jenkins`).
LEAST_TWICE_SHARE = 0.25
#: The share of a phrase's uses that an acronym must follow. One `high quality (HQ)` among hundreds makes no term.
LEAST_DEFINED = 0.04


class Candidates:
    """The counted candidates. `words` has a row of ids for each, and `count[flag]` says how many uses had the flag."""

    def __init__(self, counted: pa.Table, size: int) -> None:
        self.words = unpack(counted)
        self.lengths = (self.words > 0).sum(1)
        self.each = np.arange(len(self.words))
        self.last = self.words[self.each, self.lengths - 1]
        self.count = {flag: counted[flag].to_numpy() for flag in FLAGS}
        # These uses may have been proposed as names or collocations too.
        again = self.count["parsed"], self.count["defined"]
        self.uses = np.maximum(counted["uses"].to_numpy() - sum(again), np.maximum(*again))
        width = LONGEST_NAME + 1
        starts, rows = Trie(_rows(self.words), size).find(np.pad(self.words, ((0, 0), (0, 1))).ravel())
        self._places = pa.array(starts * width + self.lengths[rows])
        self._rows = np.append(rows, -1)

    def part(self, at: Ints, start: Ints | int, length: Ints | int) -> Ints:
        """The candidate that is `length` words of each candidate in `at`, from its word `start`; or -1."""
        width = LONGEST_NAME + 1
        wanted = pa.array((at * width + start) * width + length)
        return self._rows[pc.index_in(wanted, self._places).fill_null(-1).to_numpy()]

    def part_uses(self, at: Ints, start: Ints | int, length: Ints | int, word_counts: Ints) -> Ints:
        """The uses of that part. One that was not counted has those of the whole."""
        rows = self.part(at, start, length)
        uses = np.where(length == 1, word_counts[self.words[at, start]], self.uses[np.where(rows < 0, at, rows)])
        return np.maximum(uses, self.uses[at])

    def rarest(self, word_counts: Ints) -> Floats:
        return np.where(self.words > 0, word_counts[self.words], np.inf).min(1, initial=np.inf)

    def holds(self, kind: Mask) -> Mask:
        return np.logical_or.reduce(kind[self.words] & (self.words > 0), axis=1)


def select(counted: pa.Table, vocabulary: Vocabulary, roles: Roles, habits: Ints, least: int) -> Phrases:
    """Keep recurring names, collocations that behave like nouns, and what a parser or an acronym vouches for."""
    found = Candidates(counted, len(vocabulary))
    association = _association(found, vocabulary, roles)
    name = _recurring(found, vocabulary, least) | _joined(found, vocabulary, roles, least) | _first(found, vocabulary)
    collocation = _collocations(found, association, vocabulary, roles, habits, least)
    vouched = (found.count["parsed"] >= 2 * least) | (found.count["defined"] >= LEAST_DEFINED * found.uses)
    kept = (name | collocation | vouched) & ~_padded(found, vocabulary, roles)
    # Longer wins. Between equals a name beats a collocation, and then the tighter or commoner one wins.
    priorities = found.lengths + np.where(name, 0.99 - 0.4 / found.uses, association / 2)

    plural_of = plural_forms(roles)
    plural = np.flatnonzero(kept & (plural_of[found.last] != found.last) & (found.count["plural"] > 0))
    inflected = found.words[plural]
    inflected[np.arange(len(plural)), found.lengths[plural] - 1] = plural_of[found.last[plural]]
    rows = _rows(np.concatenate([found.words[kept], inflected]))
    return Phrases(rows, np.append(priorities[kept], priorities[plural]))


def plural_forms(roles: Roles) -> Ints:
    """Each word's commonest plural, or the word itself."""
    forms = np.arange(len(roles.singular))
    plurals = np.flatnonzero(roles.singular != forms)
    singulars, firsts = np.unique(roles.singular[plurals], return_index=True)
    forms[singulars] = plurals[firsts]
    return forms


def _recurring(found: Candidates, vocabulary: Vocabulary, least: int) -> Mask:
    names = found.count["name"]
    return (names >= least) & ((names > 2) | (names >= LEAST_TWICE_SHARE * found.rarest(vocabulary.counts)))


def _collocations(
    found: Candidates, association: Floats, vocabulary: Vocabulary, roles: Roles, habits: Ints, least: int
) -> Mask:
    """Those that hold together, are complete, and look like nouns."""
    uses, count, first, pair = found.uses, found.count, found.words[:, 0], found.lengths == 2
    level = np.sum([count["listed"] >= np.maximum(times, share * uses) for times, share in LISTED], axis=0)
    tight = association >= TIGHT
    opens = count["opens"] >= np.where(tight & pair, 1, LEAST_COMPLETE * uses)
    complete = opens & (count["closes"] >= LEAST_COMPLETE * uses)
    complete |= count["whole"] >= np.maximum(LEAST_WHOLE * uses, least)
    bound = uses >= np.maximum(LEAST_SLASH_SHARE * found.rarest(vocabulary.counts), 2 * least + 1)
    lettered = among(vocabulary.words, ("A",))[found.last] & (level > 0)
    return (
        (uses >= least + (level == 0))
        & (count["name"] + count["joined"] < uses / 2)
        & _holds_together(found, association, level, vocabulary, roles, habits, least)
        & complete
        & _nominal(found, tight, level, vocabulary, roles, habits)
        & ~found.holds(roles.month | _pronoun(vocabulary))
        & ~_describes_name(found, vocabulary)
        & (~roles.number[found.last] | roles.capital[first] | lettered)
        & (~found.holds(roles.slash) | (found.lengths == 3) & bound)
    )


def _holds_together(
    found: Candidates, association: Floats, level: Ints, vocabulary: Vocabulary, roles: Roles, habits: Ints, least: int
) -> Mask:
    """Whether the association is enough for this kind of phrase. `level` counts the steps of LISTED that it passes."""
    uses, count, first, pair = found.uses, found.count, found.words[:, 0], found.lengths == 2
    needed = LEAST_ASSOCIATION[level] + LOOSE_EXTRA * found.holds(~roles.content) + LONG_EXTRA * (~pair & (level > 0))
    # `Fortran compiler` is first of all a mention of `Fortran`.
    needed += LONG_EXTRA * (roles.capital[first] & (level == 0) & (uses < 0.25 * found.rarest(vocabulary.counts)))
    enough = (association >= needed) | pair & roles.number[found.last] & (association >= LEAST_ASSOCIATION[0])

    word_uses, _, nominal = habits
    noun = (nominal > 5 * NOUN_SHARE * word_uses) & ~roles.capital & (roles.singular == np.arange(len(vocabulary)))
    compound = pair & noun[first] & (count["whole"] >= np.maximum(0.6 * uses, 2 * least))
    enough |= compound & noun[found.last] & (association >= COMPOUND_ASSOCIATION)
    # Where `lung cancer` and its like stand in lists, `bone cancer` is a term too, common as both its words are.
    family = np.bincount(found.last[pair & (level > 0) & enough], minlength=len(vocabulary))[found.last]
    bare = count["determined"] + count["plural"] < 0.2 * uses
    enough |= compound & bare & (family >= SMALLEST_FAMILY) & (association >= LEAST_ASSOCIATION[-1])

    # After a vague word only a pair that is tight and listed is a term: `multiple sclerosis`, not `multiple times`.
    digits = found.holds(matches(vocabulary.words, r"^\d"))
    return np.where(roles.vague[first], pair & (level > 0) & ~digits & (association >= TIGHT - 0.05 * level), enough)


def _nominal(found: Candidates, tight: Mask, level: Ints, vocabulary: Vocabulary, roles: Roles, habits: Ints) -> Mask:
    """Rules out `seek care` and `highly rated`, but not `polar bear` or `set theory`."""
    language, uses, count = vocabulary.language, found.uses, found.count
    word_uses, verbal, nominal = habits
    common = roles.content & ~roles.capital
    noun = nominal > NOUN_SHARE * word_uses
    verb = common & (verbal > VERB_SHARE * word_uses + 1)
    only_verb, seldom_noun = (verb | verb[roles.singular]) & ~noun, common & ~noun & (word_uses >= 100)
    endings = "|".join(language.modifier_endings) or "$^"
    modifier = matches(vocabulary.words, rf"^[\p{{Ll}}-]{{3,}}(?:{endings})$") & ~noun

    words = found.words.copy()
    last = np.where(count["plural"] > uses / 2, plural_forms(roles)[found.last], found.last)
    words[found.each, found.lengths - 1] = last
    first, head = words[:, 0], words[:, 0] if language.head_first else last
    inflected = roles.singular[words] != words

    # A verb after a plural (`researchers suspect`), or an inflected one anywhere (`gene provides clues`).
    clause = (inflected[:, :-1] & (verb | seldom_noun)[words[:, 1:]]).any(1)
    finite = inflected & only_verb[words]
    listed_noun = noun[found.last] & (level > 0)
    finite[found.each, found.lengths - 1] &= ~listed_noun
    command = only_verb[first] & ~modifier[first] & (count["determined"] < LEAST_NOMINAL * uses)
    unfinished = modifier[head] | only_verb[head] & ~listed_noun & ~(noun[first] & (level > 1))
    unfinished |= seldom_noun[head] & ~tight & (level == 0) & (uses < 0.1 * word_uses[head])
    # `armed forces` follows an article or stands in a list, and `raised taxes` does neither.
    doubtful = (verb[words].any(1) | modifier[first]) & ~(tight & (count["verbal"] < 0.1 * uses) & ~verb[first])
    in_noun_places = count["determined"] + count["listed"] - count["verbal"] >= LEAST_NOMINAL * uses
    return ~(clause | finite.any(1) | command | unfinished) & (in_noun_places | ~doubtful)


def _describes_name(found: Candidates, vocabulary: Vocabulary) -> Mask:
    """`northern Italy` is a mention of `Italy`. But `bin Laden` is where that word is at home."""
    if vocabulary.language.capital_nouns:
        return np.zeros(len(found.words), bool)
    name, lower = matches(vocabulary.words, r"^\p{Lu}\p{Ll}{2}"), matches(vocabulary.words, r"^\p{Ll}")
    inner = name[found.words[:, 1:]] & lower[found.words[:, :-1]]
    return (inner & (found.uses[:, None] < 0.5 * vocabulary.counts[found.words[:, 1:]])).any(1)


def _joined(found: Candidates, vocabulary: Vocabulary, roles: Roles, least: int) -> Mask:
    """Names with `and` or `for` inside, one side of which is seldom seen without the other."""
    at = np.flatnonzero(found.count["joined"] >= least)
    cut = roles.name_joint[found.words[at]].argmax(1)
    sides: tuple[tuple[Ints | int, Ints], ...] = ((0, cut), (cut + 1, found.lengths[at] - cut - 1))
    left, right = (found.uses[at] / found.part_uses(at, start, n, vocabulary.counts) for start, n in sides)
    conjunction = vocabulary.among(vocabulary.language.conjunctions)[found.words[at, cut]]
    # Two things may always be named together too, but one name has a weak half, or is often one item of a list.
    single = (left < right / 2) | (found.count["listed"][at] >= LISTED[-1][1] * found.uses[at])
    single &= (right >= LEAST_JOINED_SHARE) & (found.uses[at] >= 3 * least)
    sound = np.where(conjunction, single, np.maximum(left * (cut > 1), right) >= LEAST_JOINED_SHARE)
    return np.isin(found.each, at[sound])


def _pronoun(vocabulary: Vocabulary) -> Mask:
    """`I`, in a corpus that has it far more often than a numeral would be beside `II`."""
    one, two = (among(vocabulary.words, (numeral,)) for numeral in ("I", "II"))
    return one & (vocabulary.counts > 10 * vocabulary.counts[two].sum())


def _first(found: Candidates, vocabulary: Vocabulary) -> Mask:
    """`Charles I` is a name where `Charles II` is one. Elsewhere `I` is a pronoun."""
    one, two = (np.flatnonzero(among(vocabulary.words, (numeral,))[found.last]) for numeral in ("I", "II"))
    stems = {tuple(found.words[row, : found.lengths[row] - 1]) for row in two}
    return np.isin(found.each, [row for row in one if tuple(found.words[row, : found.lengths[row] - 1]) in stems])


def _padded(found: Candidates, vocabulary: Vocabulary, roles: Roles) -> Mask:
    """A name with a title or an owner before it would take mentions from the name itself. So would a doubled word."""
    words, names = found.words, found.count["name"]
    proper = roles.capital[vocabulary.usual]
    padded = (words[:, 0] == words[:, 1]) & ~proper[words[:, 0]]
    owner, plain = among(vocabulary.words, ("'s", "'")), roles.capital & ~roles.title
    for cut in range(1, LONGEST_NAME):
        at = np.flatnonzero(
            ((roles.title if cut == 1 else roles.office) | owner)[words[:, cut - 1]] & plain[words[:, cut]]
        )
        before, length = words[at, cut - 1], found.lengths[at] - cut
        rest = found.part(at, cut, length)
        alone = (rest >= 0) & (names[rest] > np.where(owner[before], 3, 1.15) * names[at])
        # `General Post Office` and `Women's World Cup` are made of common words, and name no person.
        alone &= roles.office[before] | np.where(owner[before], proper[words[at, cut - 2]], proper[found.last[at]])
        name = words[at, cut]
        surname = proper[name] & (vocabulary.counts[name] > 2 * names[at])
        padded[at] |= alone | roles.office[before] & surname
    return padded


def _association(found: Candidates, vocabulary: Vocabulary, roles: Roles) -> Floats:
    """Normalised PMI between the two sides of each phrase's weakest joint. A link belongs to neither side."""
    total, words = vocabulary.counts.sum(), found.words
    pooled = np.bincount(roles.singular, vocabulary.counts)[roles.singular]
    weakest = np.ones(len(words))
    for cut in range(1, LONGEST_COLLOCATION):
        right = cut + roles.term_link[words[:, cut]]
        at = np.flatnonzero((right < found.lengths) & ~roles.term_link[words[:, cut - 1]])
        chance = found.part_uses(at, 0, cut, vocabulary.counts) / total
        chance *= found.part_uses(at, right[at], found.lengths[at] - right[at], pooled)
        weakest[at] = np.minimum(weakest[at], np.log(found.uses[at] / chance) / np.log(total / found.uses[at]))
    return weakest


def _rows(words: Ints) -> pa.ListArray:
    offsets = np.append(0, np.cumsum((words > 0).sum(1))).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, words[words > 0])
