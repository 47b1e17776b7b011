"""Records to documents: which field holds the text. JSON, CSV, Excel and Parquet share this."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from fusedb.corpus import fragments, limits
from fusedb.corpus.document import Document
from fusedb.corpus.source import Source, normalise
from fusedb.errors import CorpusError
from fusedb.wording import and_more

#: Records that are looked at to choose the field. More find a field that is seldom filled, and hold more memory.
SAMPLE = 200
#: The mean number of words from which a field is prose, and not a name or a label.
PROSE_WORDS = 4
#: Fields named in one message.
LISTED = 12
TEXT_NAMES = frozenset(
    {"text", "content", "contents", "body", "fulltext", "document", "article", "passage", "paragraph", "sentence"}
    | {"message", "review", "comment", "description", "abstract", "texte", "texto", "testo", "tekst", "текст"}
)
TITLE_NAMES = ("title", "headline", "subject")
ID_NAMES = ("id", "docid", "documentid", "uid")

Field = tuple[str, ...]


class MissingFieldError(CorpusError):
    """The records do not have the field that is needed."""


class NoProseError(MissingFieldError):
    """The records hold data and no text, so that in a folder their file may be passed over."""


def fold(name: object) -> str:
    """A field's name whatever its case, padding or separators."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", normalise(str(name))).casefold()


def names_text(source: Source, cells: Iterable[str]) -> bool:
    """Whether a row is a header with a field that was asked for, or else with a usual name for text."""
    wanted = set(map(fold, source.text_fields)) or TEXT_NAMES
    return any(fold(cell[:500]) in wanted for cell in cells)


def documents(source: Source, records: Iterable[tuple[object, Any]]) -> Iterator[Document]:
    """`records` pairs each record with its place in the file, such as its line."""
    records = iter(records)
    sample = list(islice(records, SAMPLE))
    if not sample:
        source.notes.skip("file", "with no records", source.name)
        return
    lengths = field_lengths(source, (record for _, record in sample))
    fields = text_fields(source, lengths)
    keys = {fold(key): key for _, record in sample if isinstance(record, dict) for key in record}
    title, identifier = (
        next((keys[name] for name in names if name in keys), None) for names in (TITLE_NAMES, ID_NAMES)
    )
    for place, record in chain(sample, records):
        text = "\n\n".join(
            fragments.to_text(source, part) for field in fields for part in _values(record, field) if part
        )
        given = record if isinstance(record, dict) else {}
        heading = given.get(title)
        name = record_name(source, given.get(identifier) if text or heading else None, place)
        yield Document(name, text, heading.strip() if isinstance(heading, str) else "")


def record_name(source: Source, identifier: object, place: object) -> str:
    """By its id, or else by its line. An id may be a path on this machine, which an index must not hold."""
    label = str(identifier).strip() if isinstance(identifier, str | int) else ""
    if not label or label.startswith(("/", "\\", "file:")) or label[1:3] in (":\\", ":/"):
        return f"{source.name}:{place}"
    return f"{source.name}#{label}"


def field_lengths(source: Source, records: Iterable[Any]) -> dict[Field, float]:
    """The mean number of words in each field that holds strings, at any depth."""
    counts: dict[Field, list[int]] = {}

    def visit(value: Any, field: Field, depth: int) -> None:
        if depth > limits.NESTING:
            raise source.error(f"values are nested over the limit of {limits.NESTING} deep")
        if isinstance(value, dict):
            for key, inner in value.items():
                visit(inner, (*field, key), depth + 1)
        elif isinstance(value, list):
            for inner in value[:SAMPLE]:
                visit(inner, field, depth + 1)
        elif isinstance(value, str):
            counts.setdefault(field, []).append(len(value[:1000].split()))
        elif value is None:
            counts.setdefault(field, [])

    for record in records:
        visit(record, (), 0)
    return {field: sum(words) / max(sum(map(bool, words)), 1) for field, words in counts.items()}


def text_fields(source: Source, lengths: dict[Field, float]) -> list[Field]:
    """The fields that were asked for, or else the one that is evident."""
    if list(lengths) == [()]:
        return [()]
    if source.text_fields:
        return _requested(source, lengths)
    prose = [field for field, words in lengths.items() if words >= PROSE_WORDS]
    untitled = [field for field in prose if not field or fold(field[-1]) not in TITLE_NAMES]
    called_text = [field for field in lengths if field and fold(field[-1]) == "text"]
    usual = [field for field in lengths if field and fold(field[-1]) in TEXT_NAMES]
    plain: list[Field] = [field for field in called_text if len(field) == 1 and (lengths[field] or not prose)]
    for choice in (plain, [field for field in usual if field in prose], untitled, prose or usual):
        if len(choice) == 1:
            for field in untitled:
                if field not in choice:
                    source.notes.skip("field", "that --text-field can add", f"{_quoted([field])} in {source.name}")
            return choice
    if prose:
        raise source.error(
            f"the text could be in {_quoted(prose)}; choose with --text-field NAME, which may be repeated"
        )
    raise NoProseError(f"{source.where}: no field evidently holds text; {_offer(lengths)} with --text-field NAME")


def _requested(source: Source, lengths: dict[Field, float]) -> list[Field]:
    found: list[Field] = []
    for name in source.text_fields:
        matches = (
            [field for field in lengths if ".".join(field) == name]
            or [field for field in lengths if fold(".".join(field)) == fold(name)]
            or [field for field in lengths if fold(name) in map(fold, field[-1:])]
        )
        if not matches:
            source.notes.skip("field", "that a file does not have", f'"{name}" in {source.name}')
        found += matches
    if not found:
        kind = MissingFieldError if any(words >= PROSE_WORDS for words in lengths.values()) else NoProseError
        asked = _quoted([(name,) for name in source.text_fields])
        raise kind(f"{source.where}: no field of text is called {asked}; {_offer(lengths)} with --text-field NAME")
    return list(dict.fromkeys(found))


def _offer(lengths: dict[Field, float]) -> str:
    return f"choose among {_quoted(sorted(lengths, key=lambda field: -lengths[field]))}" if lengths else "name one"


def _quoted(fields: Sequence[Field]) -> str:
    names = ", ".join(json.dumps(".".join(field)[:80], ensure_ascii=False) for field in fields[:LISTED])
    return names + and_more(LISTED, len(fields))


def _values(value: Any, field: Field) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [text for inner in value for text in _values(inner, field)]
    if not field or not isinstance(value, dict):
        return []
    key = field[0]
    if key not in value:
        key = next((other for other in value if fold(other) == fold(key)), key)
    return _values(value.get(key), field[1:])
