"""Whether a member counts inside a longer term: `Azure` does in `Microsoft Azure`, and `York` not in `New York`."""

from functools import cache, lru_cache

import numpy as np
import pyarrow.compute as pc

from fusedb.arrays import Ints, Mask, ranges, run_starts, shifted
from fusedb.sets.meanings import RARE, SHORT
from fusedb.sets.reading import NONE, Reader, Reading
from fusedb.sets.spotting import Spelling
from fusedb.store.statistics import Statistics
from fusedb.text import cues
from fusedb.text.tokens import among

#: A longer name is about the member from this mean cosine in the topic and linear views.
ABOUT = 0.65
#: The same for a rare name, whose vectors are rough, and for one that adds only acronyms (`Java EE`).
LOOSELY_ABOUT = 0.35
#: From this cosine in the position or list view, it is another thing of the same kind (`Mexico City`).
PEER = 0.7
#: A spelling is in ordinary use if it has this share of the mentions of the one with capitals.
ORDINARY = 0.1

#: A longer name hides a member from this cosine in the position or list view, and below this mean in the other two.
Limits = tuple[float, float]
NEVER, ALWAYS = (np.inf, -np.inf), (-np.inf, np.inf)


class Nesting:
    def __init__(self, reader: Reader, statistics: Statistics) -> None:
        self._reader, self._statistics = reader, statistics
        self._changers = frozenset(map(str.capitalize, cues.of(reader.language.code).name_changers))
        self._limits = lru_cache(100_000)(self._limits_of)
        self._known = cache(self._variant_of)

    def standing(self, reading: Reading, firsts: Ints, lasts: Ints, kinds: Ints, spellings: list[Spelling]) -> Mask:
        """Which of some disjoint places count. Place i holds `spellings[kinds[i]]`.

        Other members hide nothing (`HTML CSS`), and nor does what lies beyond a slash (`Java/Python`).
        """
        parts, unit_of = reading.parts, reading.unit_of
        ids = parts.stream.ids
        free = parts.content[ids]
        free[ranges(firsts, lasts - firsts + 1)] = False
        common = np.array([each.text.islower() and each.member.term.islower() for each in spellings], bool)[kinds]
        indexed = np.array([each.member.count > 0 for each in spellings], bool)[kinds]
        # `West Virginia` is another name even to an index that lacks it.
        hidden = among(parts.words, self._changers)[ids[firsts - 1]] & free[firsts - 1] & (firsts == lasts) & ~common

        opening = (unit_of != shifted(unit_of, -1)) | among(parts.words, ("/",))[ids]
        bounds, stretch = np.concatenate([[0], np.flatnonzero(opening), [len(ids)]]), np.cumsum(opening)
        opens, closes = bounds[stretch[firsts]], bounds[stretch[lasts] + 1]
        total = np.append(0, np.cumsum(free, dtype=np.int32))
        nested, glued = total[closes] > total[opens], parts.token_of == shifted(parts.token_of, -1)
        cut = glued[firsts] | glued[lasts + 1]
        hidden |= nested & indexed & common & (firsts == lasts)  # `orange juice`
        hidden |= nested & cut & (parts.stream.ends[lasts] - parts.stream.starts[firsts] <= SHORT)  # `C-suite`
        # A phrase that only the user knows is taken whatever the index has at its edges.
        at = np.flatnonzero(nested & ~hidden & (indexed | cut | (unit_of[firsts] == unit_of[lasts])))
        widths = closes[at] - opens[at]
        places, others = np.repeat(at, widths), ranges(opens[at], widths)
        places, others = places[free[others]], others[free[others]]
        if len(others):
            runs = run_starts(places.astype(np.int64) * len(ids) + unit_of[others])
            places = places[runs]
            members = [spellings[kind] for kind in kinds[places].tolist()]
            hidden[places[self._hiding(reading, members, firsts[places], others, runs)]] = True
        return ~hidden

    def _hiding(self, reading: Reading, members: list[Spelling], firsts: Ints, others: Ints, runs: Ints) -> Mask:
        """Whether each run of `others`, which are parts of one unit, makes another name of the member beside it."""
        words, units = reading.parts.words, reading.unit_of[others]
        added = words.take(reading.parts.stream.ids[others])
        hiding = np.logical_or.reduceat(np.asarray(pc.not_equal(added, pc.utf8_lower(added))), runs)

        # Capitals settle it for a unit that the index lacks. For the rest, the index knows better.
        variants, stops = reading.variants[units[runs]], np.append(runs[1:], len(others))
        at = np.flatnonzero(variants != NONE)
        within = (others - np.searchsorted(reading.unit_of, units)).tolist()
        known = np.array([self._known(members[run]) for run in at.tolist()], int)
        columns = (variants[at], known, runs[at], stops[at], others[stops[at] - 1] < firsts[at])
        limits = [
            self._limits(variant, member, tuple(within[start:stop]), ends_it)
            for variant, member, start, stop, ends_it in zip(*(each.tolist() for each in columns), strict=True)
        ]
        peer, about = np.array(limits).reshape(-1, 2).T
        hiding[at], unsure = about > 0, np.isfinite(about)
        pair = self._reader.terms[variants[at[unsure]]], self._reader.terms[known[unsure]]
        topic, linear, position, listed = (
            np.vecdot(*(self._statistics.vectors(view, terms) for terms in pair))
            for view in ("topic", "linear", "position", "list")
        )
        hiding[at[unsure]] = (np.maximum(position, listed) >= peer[unsure]) | ((topic + linear) / 2 < about[unsure])
        return hiding

    def _variant_of(self, spelling: Spelling) -> int:
        known = self._reader.variant_of
        return next((known[text] for text in (spelling.text, *spelling.member.spellings) if text in known), NONE)

    def _limits_of(self, variant: int, member: int, others: tuple[int, ...], ends_it: bool) -> Limits:
        """For a longer `variant` that adds its parts numbered `others` to the variant `member`."""
        reader, words = self._reader, self._reader.parts(variant)
        added = [word for place, word in enumerate(words) if place in others and word != word.lower()]
        if not added:
            return NEVER
        count, counts = reader.counts[variant], reader.word_counts
        ordinary = [counts.get(word.lower(), 0) >= ORDINARY * counts.get(word, 1) for word in added]
        # The capitals of `Java Developer` are those of a title.
        plain = reader.variant_of.get(" ".join(word.lower() if word in added else word for word in words))
        if plain is not None and reader.counts[plain] >= ORDINARY * count:
            return NEVER
        if count < RARE and all(ordinary) and not ends_it:
            return NEVER
        if member == NONE:
            return ALWAYS
        # A maker's name before a product makes no peer of it, and a group may hold both names.
        same = reader.terms[variant] == reader.terms[member] or (ends_it and not any(ordinary))
        return np.inf if same else PEER, LOOSELY_ABOUT if count < RARE or all(map(str.isupper, added)) else ABOUT
