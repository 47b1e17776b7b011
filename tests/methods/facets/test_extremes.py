"""The default method on very little text, on text with no lists, and with very many seeds."""

import json
import random
from itertools import islice, pairwise, product

import pytest

import fusedb
from fusedb.errors import QueryError, UnknownTermError
from fusedb.index import MOST_SEEDS
from fusedb.methods.facets import growth
from tests import planted

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

WORDS = ["".join(letters) for letters in islice(product("bdfgklmptv", "aeiou", "rnz", "aiou", "kpt"), 1400)]
LARGE, SMALL = WORDS[:1200], WORDS[1200:]


def opened(tmp_path_factory, corpus, **options):
    path = tmp_path_factory.mktemp("extreme") / "index.duckdb"
    fusedb.build(corpus, path, language="en", workers=1, **options)
    return fusedb.open(path)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """`lonely` is a term with no context, and `zebra` is too rare to be one."""
    terms = tmp_path_factory.mktemp("terms") / "terms.txt"
    terms.write_text("lonely\n")
    with opened(tmp_path_factory, [*planted.documents(6, 19), "lonely", "It was a zebra."], terms=terms) as index:
        yield index


@pytest.fixture(scope="module")
def listless(tmp_path_factory):
    chance, (verbs, nouns) = random.Random(0), map(str.split, planted.WORDS["fruit"])
    parts = (planted.PEOPLE, verbs, ["the"], planted.MEMBERS["fruit"], ["in the"], nouns, planted.TIMES)
    with opened(tmp_path_factory, [" ".join(map(chance.choice, parts)) + "." for _ in range(300)]) as index:
        assert index.info().contexts["list"] == index.info().contexts["class"] == 0
        yield index


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """Two classes of made-up words, one of them larger than a query may be."""
    chance, sentences = random.Random(0), []
    for _ in range(6):
        for words, shape in ((LARGE, "We grew plants such as {}."), (SMALL, "They sold tools like {} there.")):
            order = chance.sample(words, len(words))
            sentences += [shape.format("{}, {}, {} and {}".format(*order[at:])) for at in range(0, len(order), 4)]
    with opened(tmp_path_factory, sentences) as index:
        yield index


def check(result):
    json.dumps(result.to_dict(), allow_nan=False)
    assert bool(result.facets) != bool(result.reason)
    assert all(facet.terms and facet.label for facet in result.facets)


@pytest.mark.parametrize("corpus", ["tiny", "listless"])
def test_every_term_gets_lists_or_a_reason(corpus, request):
    index = request.getfixturevalue(corpus)
    terms = [term.term for term in index.terms(limit=1000)]
    assert len(terms) > 20
    for term in terms:
        check(index.expand(term))
    for one, other in list(pairwise(terms))[::4] + [("lonely", terms[0])] * (corpus == "tiny"):
        check(index.expand([one, other]))
        check(index.expand(one, exclude=other))
        check(index.grow([one], [other]))
    check(index.expand(terms))
    check(index.grow(terms[:9], terms[9:]))


def test_a_class_is_found_without_lists(listless):
    first = listless.expand(["pear", "plum"], top=5).facets[0]
    assert {entry.term for entry in first.terms} <= set(planted.MEMBERS["fruit"])


def test_a_term_with_no_context_gets_a_reason(tiny):
    assert "too little of its use" in tiny.expand("lonely").reason
    assert tiny.grow(["lonely"]).facets == ()
    assert tiny.contexts("lonely") == ()


def test_a_word_that_is_too_rare_is_told_from_an_unknown_one(tiny):
    with pytest.raises(UnknownTermError, match=r"once, but is too rare .* --terms"):
        tiny.expand("zebra")


@pytest.mark.parametrize("count", [9, 200, MOST_SEEDS])
def test_many_seeds_give_one_list_of_their_class(wide, count):
    (facet,) = wide.expand(LARGE[:count]).facets
    assert len(facet.terms) == 20
    assert {entry.term for entry in facet.terms} <= set(LARGE[count:])


def test_past_the_limit_a_query_is_refused_and_a_set_still_grows(wide):
    with pytest.raises(QueryError, match="at most 1,000 terms"):
        wide.expand(LARGE[: MOST_SEEDS + 1])
    (facet,) = wide.grow(LARGE[:1100], SMALL).facets
    assert {entry.term for entry in facet.terms} <= set(LARGE[1100:])


def test_a_set_grows_by_terms_that_share_no_list_with_it(listless):
    fruits = planted.MEMBERS["fruit"]
    (facet,) = listless.grow(fruits[2:8], ["red"], top=3).facets
    assert len(facet.terms) == 3
    assert {entry.term for entry in facet.terms} <= set(fruits)


def test_a_set_that_is_thinned_offers_none_of_its_own_terms(wide, monkeypatch):
    monkeypatch.setattr(growth, "MOST_COMPARED", 50)
    (facet,) = wide.grow(LARGE[:1100]).facets
    assert len(facet.terms) == 20
    assert {entry.term for entry in facet.terms} <= set(LARGE[1100:])


@pytest.mark.parametrize("count", [2, 20])
def test_a_list_longer_than_the_shortlist_begins_with_the_shorter(wide, count):
    short, long = (wide.expand(LARGE[:count], top=top).facets[0].terms for top in (20, 600))
    assert len(long) > len(short)
    assert [entry.term for entry in long[:20]] == [entry.term for entry in short]
