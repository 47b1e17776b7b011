import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fusedb
from fusedb.sets import SavedSet, SetError, SetStore, UnknownSetError
from fusedb.sets.saved import MOST_TERMS
from tests.planted import MEMBERS


def offered(sets, name, top=20):
    return [entry.term for facet in sets.expand(name, top=top).facets for entry in facet.terms]


def test_a_decision_moves_a_term_between_lists(sets):
    sets.add("fruit", ["apple", "pear"], seeds=True)
    sets.add("fruit", ["plum", "cobra", "apple"])
    assert sets.reject("fruit", "cobra") == SavedSet("fruit", ("apple", "pear"), ("plum",), ("cobra",))
    assert sets.add("fruit", "cobra").rejected == ()
    assert sets.remove("fruit", ["cobra", "pear"]) == SavedSet("fruit", ("apple",), ("plum",))


def test_removing_a_stranger_changes_nothing(sets):
    sets.add("fruit", ["apple", "pear"])
    with pytest.raises(SetError, match='"kiwi" is not in the set'):
        sets.remove("fruit", ["apple", "kiwi"])
    assert sets.get("fruit").terms == ("apple", "pear")


def test_every_name_has_a_file_of_its_own_inside_the_folder(sets):
    names = ["skills/back end", "../up", "C#", "C++", "IT", "it", "con", "фрукты", "a*b?", ".", "x" * 300]
    for name in names:
        sets.add(name, name)
    assert sorted(sets.names()) == sorted(names)
    assert all(sets.get(name).terms == (name,) for name in names)
    assert len(list(sets.folder.glob("*.json"))) == len(names)


@pytest.mark.parametrize(
    ("name", "terms", "message"),
    [
        (" ", ["a"], "needs a name"),
        ("a", ["x" * 301], "limit is 300"),
        ("a", ["bell\a"], "control character"),
        ("a", ["\udcff"], "not text"),
        ("a", [7], "must be a string"),
        ("a", map(str, range(MOST_TERMS + 1)), "at most 50,000"),
    ],
)
def test_bad_input_saves_nothing(sets, name, terms, message):
    with pytest.raises(SetError, match=message):
        sets.add(name, terms)
    assert sets.names() == ()


def test_a_mistyped_name_gets_a_suggestion_and_makes_no_folder(sets):
    with pytest.raises(UnknownSetError, match="makes one"):
        sets.reject("fruit", "cobra")
    assert not sets.folder.exists()
    sets.add("fruit", "apple")
    with pytest.raises(UnknownSetError, match='did you mean "fruit"'):
        sets.get("Fruits")


def test_texts_that_look_the_same_are_one_term(sets):
    assert sets.add("a", ["Go\u0308del", " Gödel ", "big\xa0 data", "big data", ""]).terms == ("Gödel", "big data")


def test_the_other_terms_decide_the_casing(sets):
    sets.add("firms", ["apple", "google", "nokia"])
    sets.add("fruit", ["Apple", "Pear", "Plum", "quince"])
    assert [member.spellings for member in sets.members("firms")] == [("Apple",), ("Google",), ("Nokia",)]
    assert [(member.term, member.count > 0) for member in sets.members("fruit")] == [
        ("apple", True),
        ("pear", True),
        ("plum", True),
        ("quince", False),
    ]


def test_accepting_the_fruit_leaves_the_company_rejected(sets):
    sets.add("fruit", ["pear", "plum"])
    sets.reject("fruit", ["Apple", "Nokia"])
    saved = sets.add("fruit", ["apple", "nokia"])
    assert (saved.accepted, saved.rejected) == (("pear", "plum", "apple", "Nokia"), ("Apple",))


def test_two_casings_given_together_are_both_kept(sets):
    sets.add("a", ["Python", "Perl"])
    assert sets.add("a", "python").terms == ("Python", "Perl")
    sets.add("a", ["Python", "python"])
    assert [member.term for member in sets.members("a")] == ["Python", "Perl", "python"]


def test_a_variant_can_be_excluded_and_put_back(sets):
    sets.add("kinds", "nectarine")
    assert sets.export("kinds") == "nectarine\nnectarines\n"
    sets.exclude_variants("kinds", "nectarines")
    assert sets.export("kinds") == "nectarine\n"
    with pytest.raises(SetError, match="not a variant"):
        sets.exclude_variants("kinds", "nectarine")
    sets.include_variants("kinds", "nectarines")
    assert sets.export("kinds") == "nectarine\nnectarines\n"


def test_a_variant_that_is_excluded_before_its_term_is_accepted_is_kept_as_the_index_writes_it(sets):
    sets.add("kinds", "pear")
    assert sets.exclude_variants("kinds", ["snakes", "new zealand"]).excluded_variants == ("snakes", "New Zealand")


@settings(max_examples=10)
@given(
    st.lists(st.tuples(st.sampled_from(["add", "reject"]), st.lists(st.sampled_from("wxyz"), min_size=1)), max_size=6)
)
def test_undo_walks_back_through_every_state(index, tmp_path_factory, steps):
    sets = SetStore(index, tmp_path_factory.mktemp("undo"))
    states = [sets.add("a", "w", seeds=True)]
    for action, terms in steps:
        if (saved := getattr(sets, action)("a", terms)) != states[-1]:
            states.append(saved)
    for state in reversed([SavedSet("a"), *states[:-1]]):
        assert sets.undo("a") == state
    with pytest.raises(SetError, match="nothing to undo"):
        sets.undo("a")


def test_a_delete_can_be_undone(sets):
    sets.add("fruit", "apple")
    saved = sets.reject("fruit", "cobra")
    sets.delete("fruit")
    assert sets.names() == ()
    with pytest.raises(UnknownSetError, match="restore"):
        sets.get("fruit")
    assert sets.undo("fruit") == saved
    assert sets.undo("fruit").rejected == ()


def test_neither_restore_nor_rename_overwrites(sets):
    sets.add("fruit", "apple")
    sets.delete("fruit")
    sets.add("fruit", "pear")
    sets.add("other", "plum")
    for attempt in (lambda: sets.restore("fruit"), lambda: sets.rename("other", "fruit")):
        with pytest.raises(SetError, match="already"):
            attempt()
    sets.rename("fruit", "newer")
    assert sets.restore("fruit").terms == ("apple",)
    assert [sets.get(name).terms for name in sets.names()] == [("apple",), ("pear",), ("plum",)]


def test_sets_lie_beside_the_index_and_outlive_it(index, planted_path, tmp_path, monkeypatch):
    monkeypatch.delenv("FUSEDB_SETS_DIR", raising=False)
    path = shutil.copy(index.path, tmp_path / "mine.duckdb")
    with fusedb.open(path) as first:
        saved = first.sets.add("fruit", ["apple", "nectarine"])
        assert first.sets.folder == tmp_path / "mine.sets"
    path.unlink()
    shutil.copy(planted_path, path)
    with fusedb.open(path) as rebuilt:
        assert rebuilt.sets.get("fruit") == saved
        assert [member.count > 0 for member in rebuilt.sets.members("fruit")] == [True, False]


def test_expansion_stays_on_the_meaning_and_repeats_no_decision(sets):
    sets.add("fruit", ["apple", "pear", "plum", "quince"])
    sets.reject("fruit", ["cherry", "Apple"])
    terms = offered(sets, "fruit")
    assert set(terms[:5]) <= set(MEMBERS["fruit"])
    assert not {"apple", "pear", "plum", "cherry", "Apple"} & set(terms)


def test_a_set_with_nothing_to_grow_from_says_so(sets):
    sets.add("empty", [])
    sets.add("strange", "quince")
    assert "no terms" in sets.expand("empty").reason
    assert "None of the accepted terms" in sets.expand("strange").reason


def test_an_explanation_is_of_the_list_that_every_decision_gives(sets):
    accepted = ["pear", "plum", "mango", "lemon", "cherry", "nectarine"]
    sets.add("a", [*accepted, "unheard of"])
    sets.reject("a", "red")
    (facet,) = sets.expand("a").facets
    why = sets.explain("a", facet.terms[1].term)
    assert (why.rank, why.score, why.seeds) == (2, facet.terms[1].score, tuple(accepted))


def test_an_export_never_replaces_a_set(sets):
    saved = sets.add("a", "pear")
    (path,) = sets.folder.glob("*.json")
    with pytest.raises(SetError, match="the sets themselves"):
        sets.export_file("a", path, force=True)
    assert sets.get("a") == saved


def test_each_decided_text_has_its_spellings_in_the_index(sets):
    sets.add("a", ["pear", "quokka"])
    sets.reject("a", ["snakes", "new zealand", "wombat"])
    found = sets.spellings("a")
    assert (found["pear"][0], found["quokka"]) == ("pear", ("quokka",))
    assert (found["snakes"], found["new zealand"], found["wombat"]) == (("snake",), ("New Zealand",), ())
