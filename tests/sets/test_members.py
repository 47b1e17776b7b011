from types import SimpleNamespace

import numpy as np
import pytest

from fusedb.results import Term
from fusedb.sets import SavedSet
from fusedb.sets.members import distinct, resolve
from fusedb.store.glossary import Seed
from fusedb.text.spelling import key


def spellings(count, cosine, fit):
    """Those of a typed `word`, which has 30 mentions and a fit of 0.5, where the index also has such a `Word`."""
    terms = [Term("word", 30, 1, 1.0), Term("Word", count, 1, 1.0), Term("other", 30, 1, 1.0)]
    vectors = np.linalg.cholesky([[1, cosine, 0.5], [cosine, 1, fit], [0.5, fit, 1]])
    glossary = SimpleNamespace(
        find=lambda *_, **__: [SimpleNamespace(text="word", ids=(0, 1)), SimpleNamespace(text="other", ids=(2,))],
        terms=lambda ids: {number: terms[number] for number in ids},
    )
    statistics = SimpleNamespace(views=["any"], vectors=lambda view, ids: vectors[ids])
    return resolve(SavedSet("a", accepted=("word", "other")), glossary, statistics)[0].spellings


@pytest.mark.parametrize(
    ("count", "cosine", "fit", "expected"),
    [
        pytest.param(90, 0.2, 0.4, ("word", "Word"), id="a skill that is also written carelessly"),
        pytest.param(10, 0.0, 0.55, ("word", "Word"), id="a rare name that fits better"),
        pytest.param(90, 0.2, 0.15, ("word",), id="a name of another kind"),
        pytest.param(90, 0.0, 0.4, ("word",), id="a name that is used otherwise"),
        pytest.param(10, 0.2, 0.4, ("word",), id="a rare name that fits worse"),
    ],
)
def test_a_term_typed_in_lower_case_takes_in_its_name_where_that_fits(count, cosine, fit, expected):
    assert spellings(count, cosine, fit) == expected


def resolved(typed, **directions):
    """Each keyword is a term of the index, with its count and its vector."""
    terms = [Term(text, count, 1, 1.0) for text, (count, _) in directions.items()]
    vectors = np.array([vector for _, vector in directions.values()], float)
    glossary = SimpleNamespace(
        find=lambda texts, **_: [
            Seed(text, tuple(number for number, term in enumerate(terms) if key(term.term) == key(text)))
            for text in texts
        ],
        terms=lambda ids: {number: terms[number] for number in ids},
    )
    statistics = SimpleNamespace(views=["any"], vectors=lambda view, ids: vectors[ids])
    members = distinct(resolve(SavedSet("a", accepted=tuple(typed.split(", "))), glossary, statistics))
    return [" ".join(member.spellings) for member in members]


def test_a_capital_that_was_typed_names_the_member_where_both_casings_are_taken():
    index = {"python": (90, [1, 0]), "Python": (60, [0.7, 0.7]), "Perl": (50, [1, 0])}
    assert resolved("Python, Perl", **index) == ["Python python", "Perl"]


def test_a_name_keeps_its_capitals_although_the_index_has_none():
    index = {"spark": (9, [1, 0]), "Perl": (50, [1, 0]), "Java": (50, [1, 0])}
    assert resolved("Spark, Perl, java", **index) == ["Spark spark", "Perl", "Java"]


def test_only_the_case_of_a_text_is_ever_changed():
    index = {"Zürich": (50, [1, 0]), "ano": (50, [1, 0]), "año": (9, [0, 1]), "mes": (50, [1, 0])}
    assert resolved("Zurich, año, mes", **index) == ["Zurich Zürich", "año", "mes"]
    assert resolved("Zürich, Zurich, ZURICH", **index) == ["Zürich Zurich ZURICH"]


def test_capitals_on_every_item_do_not_turn_trades_into_surnames():
    trade, surname = [1, 0], [0, 1]
    index = {"baker": (50, trade), "cook": (90, trade), "nurse": (90, trade), "teacher": (90, trade)}
    index |= {"Baker": (300, surname), "Cook": (300, surname), "Smith": (300, surname), "Jones": (300, surname)}
    assert resolved("Baker, Cook, Nurse, Teacher", **index) == ["baker", "cook", "nurse", "teacher"]
    assert resolved("Baker, Cook, Smith, Jones", **index) == ["Baker", "Cook", "Smith", "Jones"]


def test_a_word_among_names_is_not_narrowed_to_its_rare_capital():
    index = {"leadership": (40, [0.15, 1, 0]), "Leadership": (3, [0.2, 0, 1]), "Perl": (50, [1, 0, 0])}
    assert resolved("Leadership, Perl", **index) == ["Leadership leadership", "Perl"]


def test_words_that_also_head_sections_keep_their_lower_case():
    words = ["goods", "service", "training"]
    index = {word: (900, [0.58, *np.eye(3)[place] * 0.81]) for place, word in enumerate(words)}
    index |= {word.title(): (50, [1, 0, 0, 0]) for word in words}
    assert resolved("Goods, Service, Training", **index) == ["Goods goods", "Service service", "Training training"]
