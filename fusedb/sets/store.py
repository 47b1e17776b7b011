"""The saved sets of an open index: `index.sets`."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from fusedb.results import Expansion, Explanation
from fusedb.sets.exports import FORMATS, format_of, save
from fusedb.sets.folder import Folder
from fusedb.sets.found import Matches, Tagged
from fusedb.sets.members import Member, distinct, resolve
from fusedb.sets.saved import SavedSet, SetError, tidy_name, tidy_terms
from fusedb.text.spelling import key

if TYPE_CHECKING:
    from fusedb.corpus import Corpus, Sources
    from fusedb.index import Index
    from fusedb.sets.tagging import Tagger

Texts = str | Iterable[str]


class SetStore:
    """Every change is atomic, is on disk when it returns, and is safe among threads and processes."""

    def __init__(self, index: "Index", folder: str | os.PathLike[str] | None = None) -> None:
        self._index = index
        folder = folder or os.environ.get("FUSEDB_SETS_DIR") or index.path.with_name(f"{index.path.stem}.sets")
        self.folder = Path(folder).expanduser().absolute()
        self._files = Folder(self.folder)

    def names(self) -> tuple[str, ...]:
        """The sets that can be read, in alphabetical order."""
        return tuple(saved.name for saved in self._files.scan()[0])

    def problems(self) -> tuple[str, ...]:
        """A message for each set file that cannot be read. Such a file is never written to."""
        return tuple(self._files.scan()[1])

    def get(self, name: str) -> SavedSet:
        return self._files.read(tidy_name(name))

    def members(self, name: str) -> tuple[Member, ...]:
        """The seeds and accepted terms as they are exported and tagged: in the casing that fits, with variants."""
        return distinct(self._resolve(self.get(name)))

    def spellings(self, name: str) -> dict[str, tuple[str, ...]]:
        """For each text that the set has decided on, how the index writes it: a kept `python` may be its `Python`."""
        saved, glossary = self.get(name), self._index.glossary
        seeds = glossary.find(saved.rejected, every_casing=True)
        terms = glossary.terms(number for seed in seeds for number in seed.ids)
        found = {}
        for seed in seeds:
            reached = [terms[number] for number in seed.ids]
            exact = [term for term in reached if seed.text in term.spellings]
            found[seed.text] = tuple(term.term for term in exact or reached)
        return found | {member.typed: member.spellings for member in distinct(self._resolve(saved))}

    def add(self, name: str, terms: Texts, seeds: bool = False) -> SavedSet:
        """Accept terms, or make them seeds. The set is made if need be, and the index need not know the terms."""
        texts = tidy_terms(terms)

        def change(saved: SavedSet) -> SavedSet:
            held, rejected = self._held(saved, texts), self._rejected(saved, texts)
            # Whoever gives both `Python` and `python` means both.
            both = Counter(text.lower() for text in texts)
            held |= {text: [text] for text in texts if both[text.lower()] > 1}
            added = [found for text in texts for found in held[text] or rejected[text] or [text]]
            if seeds:
                return saved.having(added, "seeds")
            return saved.having([text for text in added if text not in saved.seeds], "accepted")

        return self._files.update(tidy_name(name), change, create=True)

    def reject(self, name: str, terms: Texts) -> SavedSet:
        """Keep terms out of the set, and steer its expansion away from their kind."""
        texts = tidy_terms(terms)

        def change(saved: SavedSet) -> SavedSet:
            held = self._held(saved, texts)
            return saved.without([found for text in texts for found in held[text]]).having(texts, "rejected")

        return self._files.update(tidy_name(name), change)

    def remove(self, name: str, terms: Texts) -> SavedSet:
        """Forget the decisions on these terms, so that they may be offered again."""
        texts = tidy_terms(terms)

        def change(saved: SavedSet) -> SavedSet:
            known = {member.typed: member.spellings for member in self._resolve(saved)}
            found = _lookup(known | {text: (text,) for text in saved.rejected}, texts, any_case=True)
            return saved.without(_all_found(found, f'is not in the set "{saved.name}"', saved.terms + saved.rejected))

        return self._files.update(tidy_name(name), change)

    def exclude_variants(self, name: str, variants: Texts) -> SavedSet:
        """Take spellings out of their groups, for this set's exports and tagging."""
        texts = tidy_terms(variants)

        def change(saved: SavedSet) -> SavedSet:
            members = self._resolve(replace(saved, excluded_variants=()))
            found = _lookup({text: (text,) for member in members for text in member.spellings}, texts)
            # A variant may be excluded from a suggested term, before that is accepted.
            glossary, others = self._index.glossary, [text for text in texts if not found[text]]
            terms = glossary.terms(number for seed in glossary.find(others, every_casing=True) for number in seed.ids)
            found |= _lookup({text: (text,) for term in terms.values() for text in term.spellings}, others)
            own = {text for member in members for text in (member.term, member.typed)}
            for text, spellings in found.items():
                if spellings and own.issuperset(spellings):
                    raise SetError(f'"{text}" is a term of "{saved.name}" and not a variant; remove or reject it')
            excluded = _all_found(found, f"is not a variant of any term in {self._index.path.name}")
            return saved.having([text for text in excluded if text not in own], "excluded_variants")

        return self._files.update(tidy_name(name), change)

    def include_variants(self, name: str, variants: Texts) -> SavedSet:
        """Put excluded spellings back."""
        texts = tidy_terms(variants)

        def change(saved: SavedSet) -> SavedSet:
            found = _lookup({text: (text,) for text in saved.excluded_variants}, texts, any_case=True)
            return saved.without(_all_found(found, f'is not excluded from "{saved.name}"'), ["excluded_variants"])

        return self._files.update(tidy_name(name), change)

    def undo(self, name: str) -> SavedSet:
        """Take back the latest change to the set's terms, or its deletion."""
        return self._files.undo(tidy_name(name))

    def rename(self, name: str, new_name: str) -> SavedSet:
        return self._files.rename(tidy_name(name), tidy_name(new_name))

    def delete(self, name: str) -> SavedSet:
        """Put the set aside, from where `restore` brings it back."""
        return self._files.delete(tidy_name(name))

    def restore(self, name: str) -> SavedSet:
        return self._files.restore(tidy_name(name))

    def import_file(
        self, name: str, path: str | os.PathLike[str], *, column: str | None = None, encoding: str | None = None
    ) -> SavedSet:
        """Accept the terms of a plain list, or of one column of a CSV file."""
        from fusedb.sets.importing import read_terms

        return self.add(name, read_terms(path, tidy_name(name), column, encoding))

    def expand(self, name: str, top: int = 20) -> Expansion:
        """One list of further terms, learnt from every decision so far. Nothing decided is in it."""
        saved = self.get(name)
        if not saved.terms:
            return Expansion((), (), f'The set "{saved.name}" has no terms to grow from.')
        members = distinct(self._resolve(saved))
        grown = self._index.grow(*self._decisions(saved, members), top=top)
        hidden = set(saved.excluded_variants)
        facets = []
        for facet in grown.facets:
            shown = (replace(t, variants=tuple(v for v in t.variants if v not in hidden)) for t in facet.terms)
            facets.append(replace(facet, terms=tuple(shown)))
        return replace(grown, seeds=tuple(member.term for member in members), facets=tuple(facets))

    def explain(self, name: str, term: str, *, limit: int = 10) -> Explanation:
        """The contexts that put a term in the list that `expand` gives."""
        return self._index.explain_growth(term, *self._decisions(self.get(name), self.members(name)), limit=limit)

    def export(self, names: Texts, format: str = "txt") -> str:
        """The seeds and accepted terms of the sets, each with its variants, in one of `FORMATS`."""
        if format not in FORMATS:
            raise SetError(f'there is no export format "{format}"; choose from {", ".join(FORMATS)}')
        return FORMATS[format].write(self._sets(names))

    def export_file(
        self, names: Texts, path: str | os.PathLike[str], format: str | None = None, *, force: bool = False
    ) -> None:
        """Write an export in UTF-8. Without a `format`, the file's ending decides."""
        path = Path(path)
        if path.exists() and path.samefile(self._index.path):
            raise SetError(f"{path} is the index itself; name another file")
        if path.resolve().parent == self.folder.resolve() and path.suffix == ".json":
            raise SetError(f"the JSON files in {self.folder} are the sets themselves; export to another folder")
        save(self.export(names, format or format_of(path)), path, force)

    def tag(self, names: Texts, corpus: "Corpus | Sources") -> Iterator[Tagged]:
        """Each document in turn, with the places where it mentions a term of the sets.

        `corpus` is what `fusedb.build` takes: paths, or a list of texts. A `Corpus` can name fields and an encoding.
        """
        return self._tagger(names).tag(_documents(corpus))

    def match(
        self,
        names: Texts,
        corpus: "Corpus | Sources",
        *,
        to: "Corpus | Sources | None" = None,
        top: int = 20,
        min_score: float = 0.0,
    ) -> Matches:
        """The `top` documents for each one in `to`. Without `to`, the `top` likely duplicates within the corpus."""
        from fusedb.sets import matching

        if top < 1 or not 0 <= min_score <= 1:
            raise SetError(f"top must be at least 1 and min_score from 0 to 1, not {top} and {min_score}")
        # The title of a defect report names what is broken, and is often all that was written.
        tagger, documents = self._tagger(names), _documents(corpus).with_titles()
        if to is None:
            return matching.duplicates(tagger, documents, top, min_score)
        return matching.rank(tagger, documents, _documents(to).with_titles(), top, min_score)

    def _decisions(self, saved: SavedSet, members: Sequence[Member]) -> tuple[list[str], list[str]]:
        """The terms that pull an expansion, and those that push it."""
        glossary, known = self._index.glossary, [member.term for member in members if member.count]
        accepted = {number for seed in glossary.find(known, every_casing=True) for number in seed.ids}
        # A rejected `Apple` has settled what `apple` means here, and must not push the fruits away too.
        return known, [seed.text for seed in glossary.find(saved.rejected) if accepted.isdisjoint(seed.ids)]

    def _tagger(self, names: Texts) -> "Tagger":
        from fusedb.sets.reading import Reader
        from fusedb.sets.tagging import Tagger

        sets, index = self._sets(names), self._index
        if empty := [name for name, members in sets.items() if not members]:
            raise SetError(f'the set "{empty[0]}" has no terms to look for; `fusedb sets add` gives it some')
        refused = {saved.name: {*saved.rejected, *saved.excluded_variants} for saved in map(self.get, sets)}
        return Tagger(Reader(index.database, index.glossary.language), index.statistics, sets, refused)

    def _sets(self, names: Texts) -> dict[str, tuple[Member, ...]]:
        sets = {name: self.members(name) for name in map(tidy_name, [names] if isinstance(names, str) else names)}
        if not sets:
            raise SetError("name at least one set")
        return sets

    def _resolve(self, saved: SavedSet) -> list[Member]:
        return resolve(saved, self._index.glossary, self._index.statistics)

    def _held(self, saved: SavedSet, texts: Sequence[str]) -> dict[str, list[str]]:
        """The seeds and accepted terms that each text is another spelling of."""
        known = {member.typed: member.spellings for member in self._resolve(saved)}
        return _lookup(known, texts)

    def _rejected(self, saved: SavedSet, texts: Sequence[str]) -> dict[str, list[str]]:
        """The rejected terms that each text names. `apple` is no name for `Apple` where the index has both."""
        found = _lookup({text: (text,) for text in saved.rejected}, texts)
        glossary = self._index.glossary
        for seed in glossary.find([text for text in texts if found[text]], every_casing=True):
            for term in glossary.terms(seed.ids).values():
                if seed.text in term.spellings:
                    found[seed.text] = [text for text in found[seed.text] if text in term.spellings]
        return found


def _documents(corpus: "Corpus | Sources") -> "Corpus":
    from fusedb.corpus import Corpus

    return corpus if isinstance(corpus, Corpus) else Corpus(corpus)


def _lookup(known: dict[str, tuple[str, ...]], texts: Sequence[str], any_case: bool = False) -> dict[str, list[str]]:
    """The entries that each text names. Lower case reaches every casing, while a capital is meant."""
    by_spelling, by_key = defaultdict(list), defaultdict(list)
    for entry, spellings in known.items():
        for text in spellings:
            by_spelling[text].append(entry)
            by_key[key(text)].append(entry)
    return {
        text: [text] if text in known else by_spelling[text] or by_key[key(text)] * (any_case or text == text.lower())
        for text in texts
    }


def _all_found(found: dict[str, list[str]], complaint: str, known: Iterable[str] = ()) -> list[str]:
    for text, entries in found.items():
        if not entries:
            from difflib import get_close_matches

            guess = "".join(f'; did you mean "{close}"?' for close in get_close_matches(text, known, 1, 0.75))
            raise SetError(f'"{text}" {complaint}{guess}')
    return [entry for entries in found.values() for entry in entries]
