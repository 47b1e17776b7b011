"""The stream of documents in whatever the user gave."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import chain, islice
from typing import Any

from fusedb.corpus import formats, inputs, limits
from fusedb.corpus.archives import Unpacker, buffered
from fusedb.corpus.document import Document
from fusedb.corpus.inputs import Input
from fusedb.corpus.notes import Notes
from fusedb.corpus.records import NoProseError
from fusedb.corpus.source import Source, normalise
from fusedb.errors import CorpusError

Sources = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Document]

#: Items of an iterable that decide whether it holds paths or texts.
LOOK_AHEAD = 100


class Corpus:
    """Documents from files, folders, patterns, archives or stdin (`-`), or from texts.

    A lone string is a path. An iterable holds either paths, or texts and Documents. Its strings are texts when most
    of the first hundred read as prose; otherwise they are all paths, and one that does not exist is an error.
    """

    def __init__(self, sources: Sources, *, text_fields: Sequence[str] = (), encoding: str | None = None) -> None:
        self._text_fields = (text_fields,) if isinstance(text_fields, str) else tuple(text_fields)
        self._encoding = checked_encoding(encoding)
        self._notes = Notes()
        given: Iterable[Any] = (
            sources if isinstance(sources, Iterable) and not isinstance(sources, str | bytes) else [sources]
        )
        rest = iter(given)
        first = list(islice(rest, LOOK_AHEAD))
        if rest is given:
            given = chain(first, rest)
        texts = not isinstance(sources, str) and _are_texts(first)
        self._texts = given if texts else ()
        self._inputs = [] if texts else inputs.resolve(map(_path, given))
        #: The files that will be read. Those that are passed over, such as an index, are not among them.
        self.files = [item.path for item in self._inputs if not item.unwanted and str(item.path) != inputs.STDIN]
        sizes = [item.size for item in self._inputs if not item.unwanted]
        self.total_bytes = None if texts or None in sizes else sum(filter(None, sizes))
        self.bytes_read = 0

    @property
    def notes(self) -> list[str]:
        """What was not read, and why. It is complete once the documents have all been taken."""
        return self._notes.sentences()

    def __iter__(self) -> Iterator[Document]:
        return self._documents(titled=False)

    def with_titles(self) -> Iterator[Document]:
        """Each text begins with its title, so a record that has only a title is a document too."""
        return self._documents(titled=True)

    def _documents(self, titled: bool) -> Iterator[Document]:
        self._notes = Notes()
        self.bytes_read = 0
        empty = True
        for document in chain(self._given_texts(), chain.from_iterable(map(self._read_input, self._inputs))):
            # Arcs are offsets into the text, so whoever made them has normalised it.
            text = document.text if document.arcs else normalise(document.text)
            title = normalise(document.title).strip()
            if titled and title:
                text = f"{title}\n\n{text}"
            if not text or text.isspace():
                self._notes.skip("document", "with no text", normalise(document.name))
                continue
            empty = False
            yield Document(normalise(document.name), text, title, () if titled else document.arcs)
        if empty:
            raise CorpusError(" ".join(["the corpus holds no text.", *self.notes]).removesuffix("."))

    def _given_texts(self) -> Iterator[Document]:
        for number, item in enumerate(self._texts, 1):
            if isinstance(item, Document):
                document = item
            elif isinstance(item, str):
                document = Document(f"text {number}", item)
            elif str(item) in ("None", "nan", "<NA>"):  # A gap in a data frame's column.
                document = Document(f"text {number}", "")
            else:
                raise _misfit(item)
            if len(document.text) > limits.DOCUMENT_SIZE:
                raise CorpusError(f"{document.name} is over the limit of {limits.DOCUMENT_SIZE:,} characters; split it")
            self.bytes_read += len(document.text)
            yield document

    def _read_input(self, item: Input) -> Iterator[Document]:
        if item.unwanted:
            self._notes.pass_over(item.unwanted)
            return
        start = self.bytes_read
        with open_input(item, self._encoding) as source:
            source.text_fields, source.notes = self._text_fields, self._notes
            position = source.stream.raw.tell
            for document in _read(source, Unpacker(lambda: item.size or position()), named=item.named):
                if not source.stream.closed:
                    self.bytes_read = max(self.bytes_read, start + position())
                yield document
        if item.size is not None:
            self.bytes_read = start + item.size


def checked_encoding(encoding: str | None) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding=encoding or "utf-8")
    except LookupError as error:
        raise CorpusError(f'--encoding does not know "{encoding}"; try utf-8, cp1252, cp1251 or mac-roman') from error
    return encoding


@contextmanager
def open_input(item: Input, encoding: str | None) -> Iterator[Source]:
    stdin = str(item.path) == inputs.STDIN
    where = item.name if stdin else str(item.path)
    try:
        if stdin:
            yield Source(item.name, where, buffered(sys.stdin.buffer.read), encoding)
            return
        with item.path.open("rb") as stream:
            on_disk = item.size is not None
            yield Source(item.name, where, stream if on_disk else buffered(stream.read), encoding, on_disk=on_disk)
    except OSError as error:
        raise CorpusError(f"cannot read {where}: {error.strerror or error}") from error


def _read(source: Source, unpacker: Unpacker, *, named: bool, depth: int = 0) -> Iterator[Document]:
    if depth > limits.ARCHIVE_DEPTH:
        raise source.error(f"archives are nested over the limit of {limits.ARCHIVE_DEPTH} deep; unpack it first")
    if not source.head:
        source.notes.skip("file", "with nothing in it", source.name)
        return
    if inner := unpacker.decompress(source):
        yield from _read(inner, unpacker, named=named, depth=depth + 1)
        return
    reader = formats.choose(source, named=named)
    if reader in ("zip", "tar"):
        for member in unpacker.zip_members(source) if reader == "zip" else unpacker.tar_members(source):
            inside = member.name.removeprefix(source.name)
            if kind := inputs.unwanted(inside) or formats.unread_kind(inside):
                source.notes.pass_over(kind)
            else:
                yield from _read(member, unpacker, named=False, depth=depth + 1)
    elif reader:
        try:
            with source.decoding():
                for document in import_module(f"fusedb.corpus.readers.{reader}").read(source):
                    source.within_limit(document.text)
                    yield document
        except NoProseError:
            if named:
                raise
            source.notes.skip("file", "with no field of text (--text-field names one)", source.name)
    elif named or formats.extension(source.name) in formats.BY_EXTENSION:
        raise source.error(
            "this is not a format that fusedb reads; convert it to text, HTML, CSV, JSON Lines, docx or PDF, "
            "or if it is text already, name its encoding with --encoding"
        )
    else:
        source.notes.pass_over(formats.extension(source.name) or "binary")


def _are_texts(first: list[Any]) -> bool:
    if any(isinstance(item, Document) for item in first):
        return True
    strings = [item for item in first if isinstance(item, str | os.PathLike)]
    # Nobody mistypes a hundred paths, so these are short texts.
    many = len(first) == LOOK_AHEAD and 2 * sum(map(_may_be_path, strings)) < len(strings)
    if not many and 2 * sum(map(_is_prose, strings)) <= len(strings):
        return False
    for item in strings:
        if not isinstance(item, str) or (_has_path_form(item) and os.path.lexists(item)):
            raise _misfit(item)
    return True


def _may_be_path(item: str | os.PathLike[str]) -> bool:
    return not isinstance(item, str) or _has_path_form(item) or os.path.lexists(item)


def _is_prose(item: str | os.PathLike[str]) -> bool:
    text = "" if _may_be_path(item) else str(item)
    return len(text.split(maxsplit=2)) > 2 or len(text) > 255 or text.rstrip().endswith((".", "!", "?", "。"))


def _has_path_form(text: str) -> bool:
    if "\n" in text or len(text) > 1000 or "://" in text:
        return False
    return (
        text.startswith(("/", "./", "../", "~/"))
        or text.endswith(("/", "*"))
        or formats.extension(text) in formats.BY_EXTENSION
    )


def _path(item: object) -> str | os.PathLike[str]:
    if not isinstance(item, str | os.PathLike):
        raise _misfit(item)
    return item


def _misfit(item: object) -> CorpusError:
    return CorpusError(f"a corpus is either all paths, or all texts and Documents; {item!r:.80} does not fit")
