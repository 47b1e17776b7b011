"""Tokens to terms: the vocabulary, phrases, a first count, and groups of variants."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from hashlib import blake2b
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fusedb.arrays import Ints, Mask, ranges, shifted
from fusedb.errors import CorpusError
from fusedb.indexing.job import Job
from fusedb.indexing.lexicon import NONE, Lexicon
from fusedb.indexing.stages.reading import Shard, Text
from fusedb.indexing.workspace import Workspace
from fusedb.text import candidates, groups, listed, phrases
from fusedb.text.matching import Phrases, Recogniser
from fusedb.text.sentences import PADDING, Stream, sentence_numbers
from fusedb.text.tokens import BREAK, BULLET, FIRST_BULLET, shapes
from fusedb.text.units import Units, kinds, tally
from fusedb.text.vocabulary import Vocabulary, uncertain_case, undo_capitals

FEWEST_TERMS = 10
#: A bullet item up to this many characters is a member of its list, and counts again in each different list.
LONGEST_ITEM = 60
#: An acronym's definition is taken to hold for its document, or for up to this many sentences of a long one.
LONGEST_PASSAGE = 1000

Step = Callable[[Ints, Ints, Any], Any]


@dataclass(frozen=True)
class Counted:
    """The sentences of a shard that count, as a stream of words and later of units. The rest has one entry each."""

    stream: Stream
    sentence_ids: Ints
    documents: Ints
    starts: Ints
    headings: Mask


def least_count(words: int) -> int:
    """The mentions that make a term: 2 in a small corpus, 3 at 4 million words, 5 at 40 million."""
    return max(2, round((words / 1e5) ** 0.27))


def find(job: Job, text: Text) -> Lexicon:
    """Leaves a "units" file for each shard, and the "lexicon"."""
    entries = listed.read(job.options.terms) if job.options.terms else []
    own = listed.Listed.of(entries, text.language)
    least = job.settings["least_count"] = least_count(text.words)
    vocabulary = _count_words(job, text, own.vocabulary())
    roles = candidates.Roles.of(vocabulary, least)
    learnt, plain_counts = _learn_phrases(job, text, vocabulary, roles, least)
    chosen, own_units, written = own.add_to(learnt, vocabulary, plain_counts, phrases.plural_forms(roles))

    job.workspace.save("recogniser", None, (Recogniser(vocabulary, chosen), kinds(vocabulary, chosen)))
    tallies = reduce(np.add, job.each_shard("Counting terms", recognise))
    job.workspace.discard("counted", job.shards)
    units = Units.of(vocabulary, chosen, tallies)

    def scan(step: Step, argument: object) -> Iterator[Any]:
        job.workspace.save("question", None, argument)
        return job.each_shard("Grouping variants", ask, step)

    pinned = np.isin(np.arange(len(units)), written)
    lexicon = Lexicon.of(units, groups.group(units, scan, own_units), least, pinned)
    if len(lexicon) < FEWEST_TERMS:
        raise CorpusError(f"only {len(lexicon)} terms recur in the corpus, once repeated sentences are set aside")
    absent = [entry[0] for entry, at in zip(entries, own_units, strict=True) if (lexicon.term_of[at] == NONE).all()]
    if absent:
        examples = ", ".join(f'"{term}"' for term in absent[:5]) + ", …" * (len(absent) > 5)
        job.notes.append(f"The corpus never mentions {len(absent):,} of your {len(entries):,} terms: {examples}.")
    job.workspace.save("lexicon", None, lexicon)
    job.writer.append("variants", [lexicon.variants_table()])
    return lexicon


def _count_words(job: Job, text: Text, extra: list[str]) -> Vocabulary:
    """The extra words get ids even where the corpus lacks them, so that any listed alias works as a seed."""

    def tables() -> Iterator[pa.Table]:
        for table in job.workspace.drain("words", job.shards):
            yield table
        zeros = np.zeros(len(extra), int)
        yield pa.table({"text": extra, "count": zeros, "certain": zeros, "reserved": zeros + BULLET + 1}, table.schema)

    job.progress("Counting words", 0, None)
    job.writer.run("count_words", tables())
    words, counts, usual = (column.combine_chunks() for column in job.writer.run("vocabulary").columns)
    job.progress("Counting words", 1, 1)
    return Vocabulary(text.language, words, counts.to_numpy(), shapes(words, text.language), usual.to_numpy())


def _learn_phrases(
    job: Job, text: Text, vocabulary: Vocabulary, roles: candidates.Roles, least: int
) -> tuple[Phrases, Ints]:
    """Also returns how often each word is used, without repeated sentences and with uncertain capitals undone."""
    job.workspace.save("vocabulary", None, (vocabulary, roles))
    repeats = job.writer.run("repeated_sentences")["sentence_id"].to_numpy()
    job.writer.release()
    firsts = text.first_sentences[:-1]
    shares = _without_new_lists(job, firsts, np.split(repeats, np.searchsorted(repeats, firsts[1:])))
    habits, sieve = np.zeros((3, len(vocabulary)), np.int64), candidates.Sieve(text.words)
    for seen, digests in job.run("Finding phrases", propose, zip(range(job.shards), firsts, shares, strict=True)):
        habits += seen
        sieve.add(digests)
    job.workspace.discard("tokens", job.shards)

    job.workspace.save("frequent", None, sieve.frequent(least))
    list(job.each_shard("Choosing phrases", drop_rare))
    job.workspace.discard("proposals", job.shards)
    counted = job.writer.run("count_phrases", job.workspace.drain("sifted", job.shards), least=least)
    job.writer.release()
    return phrases.select(counted, replace(vocabulary, counts=habits[0]), roles, habits, least), habits[0]


def _without_new_lists(job: Job, firsts: Ints, repeats: list[Ints]) -> list[Ints]:
    """Each shard's repeated sentences, less the short items of lists that are not copies of an earlier list."""
    seen: set[bytes] = set()
    left = []
    for first, share, (digests, lists, items) in zip(
        firsts, repeats, job.each_shard("Comparing lists", bullet_lists), strict=True
    ):
        new = np.zeros(len(digests), bool)
        for number, digest in enumerate(digests):
            new[number] = digest not in seen
            seen.add(digest)
        left.append(share[~np.isin(share, first + items[new[lists]])])
    return left


def bullet_lists(workspace: Workspace, number: int) -> tuple[list[bytes], Ints, Ints]:
    """A digest of each bullet list's words, then the list and the sentence of each short item."""
    split = workspace.load("tokens", number).sentences
    ids = split.stream.ids
    breaks = np.flatnonzero(ids == BREAK)[PADDING - 1 : -PADDING]
    items = np.flatnonzero(ids[breaks[:-1] + 1] <= BULLET)
    starts, lengths = breaks[items] + 1, np.diff(breaks)[items] - 1
    opens = (ids[starts] == FIRST_BULLET) | (items != shifted(items, -1) + 1)
    offsets = np.append((np.cumsum(lengths) - lengths)[opens], lengths.sum()).astype(np.int32)
    # Whether a blank line stands above a list makes no difference to it.
    words = split.words.take(np.maximum(ids[ranges(starts, lengths)], BULLET))
    texts = pc.binary_join(pa.ListArray.from_arrays(offsets, words), " ").to_pylist()
    short = split.ends[items] - split.starts[items] <= LONGEST_ITEM
    digests = [blake2b(text.encode(), digest_size=12).digest() for text in texts]
    return digests, (np.cumsum(opens) - 1)[short], items[short]


def propose(workspace: Workspace, number: int, first_sentence: int, repeats: Ints) -> tuple[Ints, Ints]:
    """Give a shard the corpus's word ids, drop its repeated sentences, and propose its phrases."""
    vocabulary, roles = workspace.load("vocabulary")
    shard: Shard = workspace.load("tokens", number)
    split = shard.sentences
    ids = vocabulary.ids(split.words).take(split.stream.ids)

    counts = np.ones(len(split.starts), bool)
    counts[repeats - first_sentence] = False
    kept = np.append(counts, True)[np.clip(sentence_numbers(ids), -1, len(counts))]
    stream = replace(split.stream, ids=ids).select(kept)
    at = np.flatnonzero(counts)
    counted = Counted(stream, first_sentence + at, shard.documents[at], split.starts[at], split.headings[at])
    workspace.save("counted", number, counted)

    uncertain, in_heading = uncertain_case(stream.ids, vocabulary.shapes, counted.headings)
    plain = undo_capitals(stream.ids, vocabulary, uncertain, in_heading)
    plain = plain.astype(np.intp)  # NumPy would convert them again for every look-up.
    defined = candidates.propose_defined(plain, vocabulary, roles)
    proposals = pa.concat_tables([candidates.propose(plain, in_heading, roles), defined])
    if workspace.path("noun_phrases", number).exists():
        parsed = _parsed(workspace.load("noun_phrases", number)["text"].to_pylist(), vocabulary)
        proposals = pa.concat_tables([proposals, candidates.propose_parsed(parsed, roles)])
    workspace.save("proposals", number, proposals)
    return candidates.habits(plain, roles), proposals["digest"].to_numpy()


def _parsed(noun_phrases: list[str], vocabulary: Vocabulary) -> Ints:
    """The noun phrases as a stream of word ids. Any of them may have opened a sentence."""
    words, ids, _ = listed.cut([" ".join(text.split()) for text in noun_phrases], vocabulary.language)
    ids = vocabulary.ids(words)[ids]
    return undo_capitals(ids, vocabulary, *uncertain_case(ids, vocabulary.shapes, np.zeros(0, bool)))


def drop_rare(workspace: Workspace, number: int) -> None:
    sifted = candidates.Sieve.sift(workspace.load("proposals", number), workspace.load("frequent"))
    workspace.save("sifted", number, sifted)


def recognise(workspace: Workspace, number: int) -> Ints:
    recogniser, unit_kinds = workspace.load("recogniser")
    counted: Counted = workspace.load("counted", number)
    stream = recogniser.units(counted.stream, counted.headings)
    workspace.save("units", number, replace(counted, stream=stream))
    return tally(stream.ids, unit_kinds)


def ask(workspace: Workspace, number: int, step: Step) -> Any:
    counted: Counted = workspace.load("units", number)
    passages = counted.documents + counted.sentence_ids // LONGEST_PASSAGE
    return step(counted.stream.ids, np.pad(passages, PADDING), workspace.load("question"))
