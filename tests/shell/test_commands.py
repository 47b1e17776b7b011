import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import fusedb
from fusedb import FusedbError
from fusedb.shell import lines
from fusedb.shell.registry import COMMANDS
from tests.cli import run
from tests.planted import MEMBERS, documents


def listed(state):
    return [entry.term for entry in state.facet.terms]


def saved(state):
    return state.index.sets.get(state.set_name)


def keys(state, typed):
    pending = list(typed)
    state.read_key = lambda message: pending.pop(0)
    return pending


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("mcdonald's, .NET", "seeds"),
        ("show, concert", "seeds"),
        ("selection", "seeds"),
        ('"help"', "seeds"),
        ("#hashtag", "seeds"),
        ("--verbose", "seeds"),
        ("help", "command"),
        ("  :q", "command"),
        ("select", "sql"),
        ("from terms", "sql"),
        ("(SELECT 1)", "sql"),
        ("drop table terms;", "sql"),
        ("pear, plum;", "seeds"),
        ("exit;", "command"),
        ("explain pear", "seeds"),
        ("explain analyze from terms", "sql"),
        (";", "blank"),
        ("# a comment", "blank"),
        ("-- a comment;", "blank"),
    ],
)
def test_the_kind_of_a_line(state, line, kind):
    assert lines.kind(state.index, line) == kind


@pytest.fixture(scope="module")
def other_index(tmp_path_factory):
    """With a plural, and a term that starts with a word of SQL."""
    folder = tmp_path_factory.mktemp("other")
    (folder / "terms.txt").write_text("pivot table\n")
    texts = [*documents(60), *(f"They sliced {n} pears near the pivot table." for n in ("two", "six", "ten", "few"))]
    fusedb.build(texts, folder / "other.duckdb", terms=folder / "terms.txt", workers=1)
    with fusedb.open(folder / "other.duckdb") as index:
        yield index


def test_a_term_that_starts_as_sql_does_is_a_seed(other_index):
    assert [lines.kind(other_index, line) for line in ("pivot table, pear", "pivot terms")] == ["seeds", "sql"]


def test_sql_runs_on_to_a_semicolon_outside_quotes_and_comments(state):
    script = ["pear", "select 'a;", "b' -- c;", "; -- done", "", "from terms"]
    expected = [(1, "pear"), (2, "select 'a;\nb' -- c;\n; -- done"), (5, ""), (6, "from terms")]
    assert list(lines.statements(state.index, script)) == expected


def test_a_command_ends_sql_that_lacks_its_semicolon(state):
    script = ["select 1", "::int, '", ":info'", ":info"]
    assert list(lines.statements(state.index, script)) == [(1, "\n".join(script[:3])), (4, ":info")]
    assert lines.ends(state.index, "select 1\n:quit")


def test_each_statement_of_a_line_runs(enter):
    assert enter("select 'a;b' as x; select 6 * 7 as y; -- done").split()[2::3] == ["a;b", "42"]


def test_a_semicolon_or_quotes_are_no_part_of_an_argument(state, enter):
    enter("pear, plum;", ":accept 1;", ":save 'my fruit';")
    assert (saved(state).name, saved(state).terms) == ("my fruit", ("pear", "plum", listed(state)[0]))
    assert "Germany" in enter(':terms "germ"')


@pytest.mark.parametrize(
    ("choice", "places"), [("1", [0]), ("1-3 5", [0, 1, 2, 4]), ("4, 1 - 2,4", [3, 0, 1]), ("all", [0, 1, 2, 3, 4])]
)
def test_terms_are_accepted_by_number_and_range(state, enter, choice, places):
    enter("pear, plum", f":accept {choice}")
    assert (saved(state).seeds, list(saved(state).accepted)) == (("pear", "plum"), [listed(state)[n] for n in places])


def test_terms_are_accepted_by_name(state, enter):
    enter("France, Spain")
    first = listed(state)[0]
    out = enter(f':accept {first.lower()}, "1984", "2,4-D", Germny')
    assert saved(state).accepted == (first, "1984", "2,4-D", "Germny")
    assert 'did you mean "Germany"' in " ".join(out.split())


def test_all_leaves_earlier_decisions_alone(state, enter):
    out = enter("pear, plum", ":reject 2", ":accept all", ":list")
    assert saved(state).rejected == (listed(state)[1],)
    assert [line.split()[0] for line in out.splitlines()[2:7]] == ["+1", "x2", "+3", "+4", "+5"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([":accept 1"], "type some seeds first"),
        (["apple", ":accept 1"], "choose one first"),
        (["apple", ":pick 9"], "the lists run from 1 to"),
        (["apple", ":pick one"], "a number from 1"),
        (["pear, plum", ":accept 1, 4-9"], "the list runs from 1 to 5"),
        (["pear, plum", ":accept 0"], "the list runs from 1 to 5"),
        (["pear, plum", ":accept 3-1"], "backwards"),
        (["pear, plum", ":accept ,"], "chooses no term"),
        *((["pear, plum", f":accept {slip}"], "cannot read") for slip in ("3-", "1.", "1 to 5", "1 kiwi", "all but 2")),
        (["pear, plum", "accept 1"], "as in :accept 1"),
        (["explain pear"], "as in :explain pear"),
        ([".tables"], "as in :tables"),
        (["pear, plum", "1-3"], "write :accept 1-3"),
        (["apple", "2"], "write :pick N"),
        *(([line], "write pear, plum$") for line in ("pear plum", "pear; plum", "pear and plum", "'pear', 'plum'")),
        (["pear, plum", ":accept"], "write :accept TERMS"),
        (["pear, plum", ":accept a\x07b"], "control character"),
        (["pear, plum", ":exclude qqq"], 'no term "qqq"'),
        (["pear, plum", ":explain 1-2"], "give one term"),
        (["pear, plum", ":review"], "needs a terminal"),
        ([":top 99999"], "5,000"),
        ([":undo 2"], "takes nothing"),
        ([":expand"], "no set is open"),
        ([":open nothing"], 'no set "nothing"'),
        ([":ex"], ":expand or"),
        ([":acept 1"], "did you mean :accept"),
        ([":method best"], 'no method "best"'),
    ],
)
def test_a_slip_is_named_and_saves_nothing(state, enter, script, cause):
    enter(*script[:-1])
    with pytest.raises(FusedbError, match=cause):
        enter(script[-1])
    assert (state.index.sets.names(), state.set_name) == ((), None)


def test_listed_names_without_commas_are_no_new_term(state, enter):
    enter("pear, plum")
    both = " ".join(listed(state)[:2])
    with pytest.raises(FusedbError, match="cannot read"):
        enter(f":accept {both}")
    enter(f':accept "{both}", star fruit')
    assert saved(state).accepted == (both, "star fruit")


def test_more_keeps_the_numbers_that_were_shown(state, enter):
    enter("pear, plum")
    before = listed(state)
    out = enter(":more 2")
    assert listed(state)[:5] == before
    assert [line.split()[:2] for line in out.splitlines()[2:]] == [["6", listed(state)[5]], ["7", listed(state)[6]]]


def test_more_goes_on_with_whatever_was_last(state, enter):
    out = enter(":terms", ":more 1")
    assert out.splitlines()[2].startswith(state.index.terms(limit=6)[5].term)
    assert enter(":snippets pear", ":more 2").count("«pear»") == 2
    assert enter("SELECT 1;", ":more") == "That was all.\n"


def test_each_meaning_gets_a_set_of_its_own(state, enter):
    enter("apple", ":pick 1", ":accept 1", ":save one", ":pick 2", ":accept 1", ":save two", ":pick 1", ":accept 2")
    first, second = ([entry.term for entry in facet.terms] for facet in state.lists.result.facets)
    assert state.index.sets.get("one").accepted == tuple(first[:2])
    assert state.index.sets.get("two").accepted == tuple(second[:1])


def test_the_same_seeds_go_back_to_their_set(state, enter):
    enter("apple", ":pick 1", ":accept 1", ":save one", ":expand", "apple", ":pick 2")
    assert state.set_name is None
    assert "+1" in enter(":pick 1")
    assert state.set_name == "one"
    enter("pear, plum", ":accept 1", ":save two", ":not cobra", ":pick 1", ":method word2vec", ":accept kumquat")
    assert (state.index.sets.names(), state.set_name) == (("one", "two"), "two")


def test_a_set_is_not_grown_before_its_meaning_is_known(state, enter):
    enter("apple", ":pick 2", ":reject 1")
    with pytest.raises(FusedbError, match="several meanings"):
        enter(":expand")
    keys(state, "nnnnq")
    enter(":review")
    assert (state.lists.grown, state.lists.picked, len(listed(state)) > 5) == (False, 1, True)


def test_a_new_query_begins_a_new_set_unless_one_was_opened(state, enter):
    enter("pear, plum", ":accept 1", "pear, mango", ":accept 2")
    one, other = state.index.sets.names()
    enter(f":open {one}", "France, Spain", ":accept Italy")
    assert state.index.sets.get(one).accepted[1:] == ("Italy",)
    assert len(state.index.sets.get(other).accepted) == 1
    enter(":close", ":accept Poland")
    assert saved(state).terms == ("France", "Spain", "Poland")


def test_a_set_is_given_a_name_that_can_be_typed(state, enter):
    enter("pear, plum")
    state.lists.result = replace(state.lists.result, facets=(replace(state.facet, label="… Records"),))
    enter(":accept 1")
    assert state.set_name == "Records"


def test_saving_never_merges_into_another_set(state, enter):
    enter("pear, plum", ":save mine/a b", "France, Spain")
    for script in ([":save mine/a b"], [":accept 1", ":save mine/a b"]):
        with pytest.raises(FusedbError, match="already"):
            enter(*script)
    assert state.index.sets.get("mine/a b").terms == ("pear", "plum")
    assert "mine/a b" in enter(":sets")


def test_undo_and_remove_take_decisions_back(state, enter):
    out = enter("pear, plum", ":accept 1 2", ":reject 1", ":undo")
    first, second = listed(state)[:2]
    assert first in out
    assert (saved(state).accepted, saved(state).rejected) == ((first, second), ())
    enter(":remove 1")
    assert saved(state).accepted == (second,)
    enter(":reject 3", ":remove all")
    assert (saved(state).terms, saved(state).rejected) == (("pear", "plum"), ())


def test_a_term_that_was_rejected_under_a_variant_is_decided(state, enter, other_index):
    state.index = other_index
    enter(":top 30", "plum, mango", ":pick 1", ":reject pears", ":accept all")
    assert "pear" in listed(state)
    assert saved(state).rejected == ("pears",)
    assert "pear" not in saved(state).accepted


def test_expanding_offers_nothing_decided_and_explains_itself(state, enter):
    assert enter("pear, plum", ":accept 1-2", ":reject 3", ":save mine", ":expand").startswith('more for "mine"')
    assert set(listed(state)) <= set(MEMBERS["fruit"]) - {*saved(state).terms, *saved(state).rejected}
    assert enter(":explain 2").startswith(f"{listed(state)[1]} is number 2 ")
    assert enter(":explain pear").startswith("pear is one of the terms that gave")
    assert enter("france, spain", ":explain france").startswith("France is one of the terms that gave")


def test_not_steers_the_query_and_the_set(state, enter):
    enter("pear, plum", ":not cobra")
    assert state.lists.result == state.index.expand(["pear", "plum"], exclude="cobra", top=5)
    enter(":pick 1", ":accept 1")
    assert saved(state).rejected == ("cobra",)


def test_switching_the_method_runs_the_query_again(state, enter):
    enter("pear, plum", ":method word2vec")
    assert state.lists.result == state.index.expand(["pear", "plum"], method="word2vec", top=5)
    assert "* word2vec" in enter(":method")


def test_an_excluded_variant_stays_out_of_the_export(state, enter, other_index):
    state.index = other_index
    enter("pear", ":pick 1", ":exclude pears", ":export without.txt")
    assert "pears (excluded)" in enter(":variants pear")
    enter(":include pears", ":export with.txt")
    assert (Path("without.txt").read_text(), Path("with.txt").read_text()) == ("pear\n", "pear\npears\n")


def test_an_export_replaces_only_its_own_file(state, enter):
    file = Path("my fruit.txt")
    enter("pear, plum", ":save fruit", f':export "{file}"', ":accept mango", f":export '{file}'")
    assert file.read_text() == "pear\nplum\nmango\n"
    file.write_text("edited")
    with pytest.raises(FusedbError, match="--force"):
        enter(f':export "{file}"')
    assert file.read_text() == "edited"
    enter(f':export --force spacy "{file}"')
    assert json.loads(file.read_text().splitlines()[0])["label"] == "fruit"


@pytest.mark.parametrize("argument", ["spcy a.jsonl", "a.csv spacy", "a.csv --format json", "csv", "--force"])
def test_a_slip_in_an_export_writes_no_file(enter, argument):
    enter("pear, plum", ":save fruit")
    with pytest.raises(FusedbError, match=r"(?i)format"):
        enter(f":export {argument}")
    assert [path.name for path in Path().iterdir()] == ["sets"]


def test_an_answer_that_was_taken_back_stays_so(state, enter):
    enter("pear, plum")
    keys(state, "ynuq")
    enter(":review", ":undo")
    assert (saved(state).accepted, saved(state).rejected) == ((), ())


def test_taking_an_answer_back_spares_another_writer(state, enter):
    def read_key(message):
        if (key := pending.pop(0)) == "u":
            state.index.sets.add(state.set_name, "kumquat")
        return key

    pending, state.read_key = list("yuq"), read_key
    enter("pear, plum", ":review")
    assert saved(state).accepted == ("kumquat",)


def test_review_shows_the_list_that_numbers_now_refer_to(state, enter):
    enter("pear, plum")
    keys(state, "yyyyyq")
    assert re.findall(r"^\d (.+?) +\d", enter(":review"), re.M) == listed(state)


def test_review_takes_one_key_a_term(state, enter):
    enter("pear, plum")
    a, b, c, d, _ = listed(state)
    left = keys(state, "uY?yun eyq")
    out = enter(":review")
    assert (saved(state).accepted, saved(state).rejected, left) == ((a, d), (b,), [])
    assert [out.count(f"«{term}»") for term in (a, b, c, d)] == [1, 2, 2, 2]


def test_review_expands_again_and_never_asks_twice(state, enter):
    enter("pear, plum")
    keys(state, "sssyy" + "syy" + "q")
    asked = re.findall(r"^(\w\D*?\S)  \d\.\d\d", enter(":review"), re.M)
    assert len(asked) == len(set(asked)) == 9
    assert saved(state).accepted == (asked[3], asked[4], asked[6], asked[7])


def test_review_works_without_sentences(state, enter, planted_path):
    fusedb.pack(planted_path, "small.duckdb")
    with fusedb.open("small.duckdb") as state.index:
        keys(state, "eyq")
        shown = enter("pear, plum", ":review")
        assert f"seen in: {state.index.contexts(listed(state)[0])[0].context}" in " ".join(shown.split())
        assert len(saved(state).accepted) == 1


def test_tables_come_with_their_comments(enter):
    assert "What a list can hold" in enter(":tables")
    assert "Its rank by count" in enter(":tables terms")


def test_help_and_the_manual_have_every_command(enter):
    manual = (Path(__file__).parents[2] / "docs" / "shell.md").read_text(encoding="utf-8")
    shown = enter("help").splitlines()
    for command in COMMANDS.values():
        assert any(line.split() == f"{command.usage} {command.summary}".split() for line in shown)
        assert enter(f":help {command.name}").startswith(command.usage)
    assert set(re.findall(r"^\| `(:.*?)`", manual, re.M)) == {command.usage for command in COMMANDS.values()}


def test_a_script_runs_to_its_end_without_hints(index_path, tmp_path):
    script = f"\ufeff# fruit\r\npear, plum\r\n:accept mango\r\n:export {tmp_path}/a.txt\r\nSELECT 6 *\r\n7 AS n"
    out = run("shell", index_path, stdin=script.encode()).stdout
    assert (tmp_path / "a.txt").read_text() == "pear\nplum\nmango\n"
    assert out.endswith("42\n") and ":more" not in out


def test_a_script_stops_at_its_first_failure(index_path):
    result = run("shell", index_path, stdin="SELECT\n1;\nGermny\nSELECT 'later';\n", code=1)
    assert result.stderr.startswith("Error: line 3: ")
    assert "later" not in result.stdout
    assert run("shell", index_path, stdin=":quit\nGermny\n").output == ""
