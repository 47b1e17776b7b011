import re

import pytest

import fusedb
from fusedb import UnknownTermError
from fusedb.store.glossary import LONGEST_TERM
from tests import planted


def reached(index, text):
    (seed,) = index.glossary.find([text])
    terms = index.glossary.terms(seed.ids)
    return [terms[number] for number in seed.ids]


def refusal(index, text):
    with pytest.raises(UnknownTermError) as caught:
        index.glossary.require(["pear", text])
    assert caught.value.term == text
    return caught.value


@pytest.mark.parametrize(
    ("term", "texts"),
    [
        ("New Zealand", ["new zealand", "NEW_ZEALAND", " New   Zealand ", "new-zealand", "New\u00a0Zealand"]),
        ("cherry", ["Cherry", "cherries", "the cherry", "chérry"]),
        ("company", ["companies", "a company"]),
        ("C#", ["c#"]),
        ("C++", ["c++"]),
        ("Node.js", ["NODE.JS"]),
    ],
)
def test_a_term_is_reached_however_it_is_typed(index, term, texts):
    assert {text: [found.term for found in reached(index, text)] for text in texts} == {text: [term] for text in texts}


@pytest.mark.parametrize("text", ["apple", "Apple"])
def test_a_seed_reaches_every_casing_commonest_first(index, text):
    first, second = reached(index, text)
    assert {first.term, second.term} == {"apple", "Apple"}
    assert first.count >= second.count
    assert index.term(text).term == text


def test_a_term_has_the_counts_of_all_its_variants(index):
    sentences = index.sql("SELECT text, min(document_id) FROM sentences GROUP BY text").rows
    mentions = [document for text, document in sentences for _ in re.findall(r"\bsnakes?\b", text)]
    term = index.term("snakes")
    assert (term.term, term.variants) == ("snake", ("snakes",))
    assert (term.count, term.documents) == (len(mentions), len(set(mentions)))


@pytest.mark.parametrize(("text", "meant"), [("Germny", "Germany"), ("bananna", "banana"), ("Zealand", "New Zealand")])
def test_a_slip_gets_a_suggestion(index, text, meant):
    error = refusal(index, text)
    assert error.suggestions[0] == meant
    assert f'did you mean "{meant}"' in str(error)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xylophone", 'no term "xylophone" in planted.duckdb'),
        ("the", "is a stop word"),
        ("pear treaty", "too rare together"),
        ("x" * (LONGEST_TERM + 1), "too long to be a term"),
        ("100% o'clock", "no term"),
        ("caf\udce9", "no term"),
    ],
    ids=["absent", "stop word", "phrase", "long", "SQL's own marks", "undecoded byte"],
)
def test_an_unknown_text_is_refused_with_its_cause(index, text, cause):
    assert cause in str(refusal(index, text))


def test_a_rare_casing_is_reached_only_by_its_capitals(tmp_path):
    fruits = planted.MEMBERS["fruit"]
    texts = [f"They make {one} and {other} in {n} ways." for one in fruits for other in fruits for n in range(2, 9)]
    texts += [f"The {fruit} is built with Make, and sold." for fruit in fruits[:8]]
    fusedb.build(texts, tmp_path / "x.duckdb", workers=1, language="en")
    with fusedb.open(tmp_path / "x.duckdb") as index:
        lower, capital = index.glossary.find(["make", "Make"])
        assert [index.glossary.terms(capital.ids)[term].term for term in capital.ids] == ["make", "Make"]
        assert lower.ids == capital.ids[:1]
        assert "has no letter" in str(refusal(index, "7"))


def test_terms_come_by_falling_importance_in_pages(index):
    every = index.terms(limit=1000)
    assert len(every) == index.info().terms
    assert [term.importance for term in every] == sorted((term.importance for term in every), reverse=True)
    assert index.terms(limit=5, offset=3) == every[3:8]
    holding = tuple(term for term in every if any("ies" in text.lower() for text in (term.term, *term.variants)))
    assert index.terms("IES") == holding != ()
    assert index.terms("%") == ()


def test_completion(index):
    assert set(index.complete("PE")) == {"pear", "peach", "peeled", "Perl"}
    assert index.complete("pe", limit=2) == index.complete("pe")[:2]
    assert index.complete("new ") == ("New Zealand",)
    assert index.complete("pear ") == ()


@pytest.mark.parametrize("term", ["Apple", "apple", "C++", "Texas Instruments", "country"])
def test_a_snippet_marks_the_term_in_a_sentence_of_the_corpus(index, term):
    corpus, snippets = " ".join(planted.documents()), index.snippets(term, limit=4)
    assert len({snippet.text for snippet in snippets}) == 4
    for snippet in snippets:
        assert snippet.text in corpus
        assert snippet.text[snippet.start : snippet.end] in (term, *index.term(term).variants)


@pytest.mark.parametrize("others", [("pear", "plum", "mango"), ("red", "blue", "green")])
def test_snippets_beside_other_terms_show_that_meaning(index, others):
    found = index.snippets("orange", limit=2, beside=["orange", *others])
    assert [any(other in snippet.text.lower() for other in others) for snippet in found] == [True, True]
