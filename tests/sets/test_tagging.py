import random
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fusedb
from fusedb.corpus import Document
from fusedb.errors import CorpusError
from fusedb.sets import SetError, SetStore, tagging
from fusedb.sets.spotting import _forms
from fusedb.text import language
from tests import planted
from tests.sets.conftest import documents
from tests.sets.test_exports import AWKWARD


def found(sets, names, text):
    (tagged,) = sets.tag(names, [Document("note", text)])
    assert all(tagged.text[each.start : each.end] == each.text for each in tagged.matches)
    return [each.text for each in tagged.matches]


@pytest.fixture
def kinds(sets):
    for name, members in planted.MEMBERS.items():
        sets.add(name, members)
    return sets


def test_each_document_gets_its_mentions_with_offsets(kinds):
    one, two = kinds.tag(["fruit", "colour"], ["Nothing is here to see.", "We 🍐 ate an orange and two pears."])
    assert (one.document, one.matches) == ("text 1", ())
    assert [(each.set, each.term, each.text, each.start, each.end) for each in two.matches] == [
        ("fruit", "orange", "orange", 12, 18),
        ("colour", "orange", "orange", 12, 18),
        ("fruit", "pear", "pears", 27, 32),
    ]


def test_fruits_do_not_tag_the_company(kinds):
    text = "They sued Apple, and ate an apple with Plum the dog."
    assert found(kinds, "fruit", text) == ["apple"]
    assert found(kinds, "company", text) == ["Apple"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Apple and Nokia were sued by Intel.", "company"),
        ("Apple and pear were peeled with a plum.", "fruit"),
        ("We peeled a pear and a plum. Apple sued Nokia and Intel.", "company"),
        ("- Pear\n- Apple\n- Plum", "fruit"),
        ("- Nokia\n- Apple\n- Intel", "company"),
    ],
)
def test_the_terms_around_a_capital_that_opens_a_sentence_decide(kinds, text, kind):
    (tagged,) = kinds.tag(["fruit", "company"], [Document("note", text)])
    assert [each.set for each in tagged.matches if each.text == "Apple"] == [kind]


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (["pear", "plum"], "Pears are ripe. We sell PLUMS but no spears.", ["Pears", "PLUMS"]),
        (["Texas", "Zealand", "Basic"], "In New Zealand and Texas, Texas Instruments sold Visual Basic.", ["Texas"]),
        (["C", "C++"], "We use C#, C++ and C but not c.", ["C++", "C"]),
        (["Nokia", "Intel"], "It is Nokia’s, not intel's.", ["Nokia", "intel"]),
        (["kubernetes"], "We run Kubernetes/Helm.", ["Kubernetes"]),
        (["big data", "data"], "On Big Data, big-data and data.", ["Big Data", "big-data", "data"]),
        (["big data"], "It is big. Data is not.\n\nbig\n\ndata", []),
        (["Zealand trip"], "A New Zealand trip is long.", ["Zealand trip"]),
        (["IT", "Will"], "It is IT, as it was. Will you ask Will?", ["IT", "Will"]),
        (["Acme Inc.", "Yahoo!"], "Acme Inc. bought Yahoo! from Acme Inc.", ["Acme Inc.", "Yahoo!", "Acme Inc."]),
        (["Haskell"], "We use HASKELL on a Haskell Server.", ["HASKELL", "Haskell"]),
        (["Python", "Java"], "A Python-based, non-Java or Java-Python tool.", ["Python", "Java", "Java", "Python"]),
        (["New Zealand", "big data"], "A New Zealand-based, big-data-driven firm.", ["New Zealand", "big-data"]),
        (["C", "Royce", "pear", "Nokia"], "The C-suite of Rolls-Royce is pear-shaped.", []),
        (["Virginia", "York"], "West Virginia, not Virginia, is in the New York Times.", ["Virginia"]),
        (["Straße", "οδος"], "The STRASSE is an ΟΔΟΣ, or οδος.", ["STRASSE", "ΟΔΟΣ", "οδος"]),
        (["Cobra", "Nokia", "Intel"], "A cobra bit Cobra.", ["Cobra"]),
    ],
)
def test_what_counts_as_a_mention(sets, terms, text, expected):
    sets.add("a", terms)
    assert found(sets, "a", text) == expected


def test_a_german_noun_is_found_in_the_plural():
    assert "Pflaumen" in set(_forms("Pflaume", language.load("de")))
    assert "äpfel" in {form.lower() for form in _forms("Apfel", language.load("de"))}


@pytest.mark.parametrize(
    ("code", "term", "plural"),
    [("fr", "pomme de terre", "pommes de terre"), ("es", "cuenta bancaria", "cuentas bancarias")],
)
def test_a_phrase_whose_noun_comes_first_is_found_in_the_plural(code, term, plural):
    assert plural in set(_forms(term, language.load(code)))


def test_every_awkward_term_is_found(sets):
    sets.add("odd", AWKWARD)
    for term in AWKWARD:
        assert found(sets, "odd", f"We saw {term} there, and {term}.") == [term, term]


PIECES = st.sampled_from(["pear", "Apple", "New", "Zealand", "St.", "'s", "İ", "ß", "🍐", "1", *" \n.-#•!/’\u200d"])


@settings(max_examples=20)
@given(
    st.lists(st.lists(PIECES, min_size=1, max_size=3).map("".join), max_size=4), st.lists(st.lists(PIECES), max_size=8)
)
def test_mentions_are_in_order_inside_their_document_whatever_the_text(index, tmp_path_factory, terms, texts):
    sets = SetStore(index, tmp_path_factory.mktemp("any"))
    sets.add("a", ["apple", *terms])
    corpus = [Document("note", "".join(text)) for text in (*texts, ["An apple."])]
    for tagged in sets.tag("a", corpus):
        offsets = [0, *(offset for each in tagged.matches for offset in (each.start, each.end)), len(tagged.text)]
        assert offsets == sorted(offsets)
        assert all(each.text and each.text == each.text.strip() for each in tagged.matches)
    assert tagged.matches


def test_rejected_and_excluded_spellings_are_not_tagged(sets):
    sets.add("a", ["nectarine", "quince"])
    sets.exclude_variants("a", "nectarines")
    sets.reject("a", "quinces")
    text = "Nectarines are nectarines, or NECTARINES. A nectarine, a quince, two quinces."
    assert found(sets, "a", text) == ["nectarine", "quince"]


def test_a_phrase_hides_a_word_but_not_a_name(kinds):
    text = "A Python developer had orange juice and an orange with Pascal Erlang."
    assert found(kinds, ["language", "fruit"], text) == ["Python", "orange", "Pascal", "Erlang"]
    kinds.remove("language", "Erlang")
    assert found(kinds, "language", text) == ["Python"]


@pytest.fixture(scope="module")
def nested(tmp_path_factory):
    """Names that hold a member, each used as the member is or as something else."""
    chance, folder = random.Random(0), tmp_path_factory.mktemp("nested")
    topics = [["Azure", "Microsoft Azure"], ["Monty Python"], ["Python", "Python/Zig"], ["Ford"], ["Harrison Ford"]]
    texts = [*planted.documents(120), "We hired a Senior Python Developer. A senior developer is a senior developer."]
    for names in topics:
        nouns = ["".join(chance.choices("bdgkmnprt", k=4)) + "a" for _ in range(12)]
        for _ in range(12):
            lines = (f"The {chance.choice(nouns)} {chance.choice(names)} {chance.choice(nouns)} is." for _ in range(20))
            texts.append(" ".join(lines))
    (folder / "terms.txt").write_text("\n".join(["Senior Python Developer", *chain.from_iterable(topics)]))
    fusedb.build(texts, folder / "nested.duckdb", terms=folder / "terms.txt", language="en", workers=1)
    with fusedb.open(folder / "nested.duckdb") as opened:
        opened.sets.add("a", ["Azure", "Python", "Ford"])
        yield opened.sets


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("Microsoft Azure", ["Azure"]),
        ("Senior Python Developer", ["Python"]),
        ("Python/Zig", ["Python"]),
        ("Monty Python", []),
        ("Harrison Ford", []),
    ],
)
def test_a_longer_term_hides_a_member_only_if_it_names_something_else(nested, term, expected):
    assert found(nested, "a", f"We saw the {term} there.") == expected


def test_tagging_the_corpus_finds_what_the_build_counted(sets, index):
    sets.add("a", ["nectarine", "orange juice"])
    mentions = [each.term for tagged in sets.tag("a", documents()) for each in tagged.matches]
    assert mentions.count("nectarine") == index.term("nectarines").count == 24
    assert mentions.count("orange juice") == index.term("orange juice").count == 12


def test_batches_and_packing_change_nothing(kinds, index, tmp_path, monkeypatch):
    kinds.add("fruit", "passion fruit")
    texts = [*planted.documents(6, seed=1), "Passion fruits are new. Pears too. Apple sued Intel and Nokia."]
    whole = list(kinds.tag(planted.MEMBERS, texts))
    assert [each.text for each in whole[-1].matches] == ["Passion fruits", "Pears", "Apple", "Intel", "Nokia"]
    fusedb.pack(index.path, tmp_path / "packed.duckdb")
    with fusedb.open(tmp_path / "packed.duckdb") as packed:
        assert list(SetStore(packed, kinds.folder).tag(planted.MEMBERS, texts)) == whole
    monkeypatch.setattr(tagging, "BATCH", 400)
    assert list(kinds.tag(planted.MEMBERS, texts)) == whole


def test_documents_stream(kinds, monkeypatch):
    monkeypatch.setattr(tagging, "BATCH", 5_000)
    assert next(kinds.tag("fruit", planted.documents(10**9))).matches


def test_what_was_read_before_a_fault_is_tagged(kinds, tmp_path):
    (tmp_path / "a.txt").write_text("We ate a pear.")
    (tmp_path / "b.txt").write_bytes(b"caf\xe9 au lait")
    tagged = kinds.tag("fruit", tmp_path / "?.txt")
    assert next(tagged).matches[0].term == "pear"
    with pytest.raises(CorpusError, match=r"b\.txt"):
        next(tagged)


def test_a_text_without_words_has_no_mentions_and_an_empty_set_is_refused(kinds):
    assert found(kinds, "fruit", "#") == found(kinds, "fruit", "...") == []
    kinds.add("empty", [])
    with pytest.raises(SetError, match="no terms"):
        kinds.tag("empty", ["We ate a pear."])
