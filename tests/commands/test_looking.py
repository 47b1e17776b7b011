"""The commands that look inside an index."""

import json

import pytest

from tests.cli import as_csv, as_json, run
from tests.planted import MEMBERS


def test_info_has_the_sizes_in_every_format(planted_path, index):
    info, data = index.info(), as_json("info", planted_path)
    assert (data["documents"], data["words"], data["terms"]) == (240, info.words, info.terms)
    assert {"name": "documents", "value": "240"} in as_csv("info", planted_path)
    assert ["words", f"{info.words:,}"] in [line.split() for line in run("info", planted_path).stdout.splitlines()]


def test_terms_are_filtered_and_paged(planted_path, index):
    expected = [term.term for term in index.terms(limit=5)][2:]
    assert [row["term"] for row in as_csv("terms", planted_path, "--top", 3, "--offset", 2)] == expected
    assert "New Zealand" in [term["term"] for term in as_json("terms", planted_path, "new", "zea")]
    assert "New Zealand" in run("terms", planted_path, "zeal").stdout
    assert "No term" in run("terms", planted_path, "qqq").stderr
    assert as_json("terms", planted_path, "qqq") == []


def test_snippets_mark_the_term(planted_path):
    assert run("snippets", planted_path, "C#", "--top", 3).stdout.count("«C#»") == 3
    found = as_json("snippets", planted_path, "new", "zealand")
    assert [each["text"][each["start"] : each["end"]] for each in found] == ["New Zealand"] * 5


@pytest.mark.parametrize("seeds", [["plum", "peach"], ["plum,peach"], ["plum", "--seeds", "peach"]])
def test_explain_takes_seeds_in_each_usual_way(planted_path, index, seeds):
    expected = json.loads(json.dumps(index.explain("pear", ["plum", "peach"]).to_dict()))
    assert as_json("explain", planted_path, "pear", "--seeds", *seeds) == expected


def test_explain_never_mistakes_a_seed_for_the_term(planted_path):
    why = as_json("explain", planted_path, "New", "Zealand", "--seeds=France", "Spain", "--top", 1)
    assert (why["term"], why["seeds"]) == ("New Zealand", ["France", "Spain"])
    assert "Missing argument" in run("explain", planted_path, "--seeds", "plum", "peach", "pear", code=2).stderr


def test_explain_counts_facets_from_1_as_expand_does(planted_path, index):
    second = index.expand("apple").facets[1]
    arguments = "explain", planted_path, second.terms[0].term, "--seeds", "apple", "--facet", 2, "--top", 3
    assert [row["label"] for row in as_csv(*arguments)] == [second.label] * 3
    assert f"{second.terms[0].term} is number 1" in run(*arguments).stdout


def test_sql_prints_each_format(planted_path):
    query = "SELECT 1 AS n, NULL AS gap, [1, 2] AS list, '=1+1' AS sum"
    assert as_json("sql", planted_path, query) == [{"n": 1, "gap": None, "list": [1, 2], "sum": "=1+1"}]
    assert as_csv("sql", planted_path, stdin=query) == [{"n": "1", "gap": "", "list": "[1, 2]", "sum": "'=1+1"}]
    assert run("sql", planted_path, query).stdout.splitlines()[2].split() == ["1", "NULL", "[1,", "2]", "=1+1"]


def test_sql_says_when_it_stops_short(planted_path):
    result = run("sql", planted_path, "FROM range(5)", "--limit", 2, "--format", "csv")
    assert (result.stdout, "Stopped at 2 rows" in result.stderr) == ("range\n0\n1\n", True)
    assert len(as_csv("sql", planted_path, "FROM range(1500)")) == 1500


def test_sql_refuses_a_write_and_an_empty_query(planted_path):
    assert "Give a query" in run("sql", planted_path, stdin="\n", code=2).stderr
    assert "read-only" in run("sql", planted_path, "DROP TABLE terms", code=1).stderr


def test_sql_describes_the_tables(planted_path):
    assert "What a list can hold" in run("sql", planted_path, "--tables").stdout
    assert "importance" in [row["column"] for row in as_csv("sql", planted_path, "--tables", "terms")]
    assert "the tables are" in run("sql", planted_path, "--tables", "term", code=1).stderr


@pytest.fixture
def gold(tmp_path):
    queries = [{"seeds": ["pear", "plum"], "facets": ["fruit"]}, {"seeds": ["Germny"], "facets": ["country"]}]
    path = tmp_path / "gold.json"
    path.write_text(json.dumps({"classes": MEMBERS, "queries": queries}))
    return path


def test_eval_gives_figures_with_intervals(planted_path, gold):
    rows = {row["figure"]: row for row in as_csv("eval", planted_path, gold)}
    assert [rows["MAP@5"][name] for name in ("method", "value", "low", "high")] == ["facets", "0.5", "0.0", "1.0"]
    assert rows["unknown"]["value"] == "1"
    shown = run("eval", planted_path, gold).stdout
    assert "lacks a seed in 1 of them" in shown
    assert "BMAP    0.500 .00-1.00" in shown


def test_eval_compares_every_method_and_draws_them(planted_path, gold, tmp_path):
    from fusedb.methods import METHODS

    shown = run("eval", planted_path, gold, "--method", "all", "--plot", tmp_path / "methods.png").stdout
    names = [line.split()[0] for line in shown.splitlines() if line.partition(" ")[0] in METHODS]
    assert names == list(METHODS) * 7
    assert all(heading in shown for heading in ("MMAP@5", "PMAP@20", "BMAP@50", "l1", "l2", "ms"))
    assert (tmp_path / "methods.png").read_bytes().startswith(b"\x89PNG")


def test_eval_takes_a_list_of_methods(planted_path, gold):
    result = as_json("eval", planted_path, gold, "--method", "word2vec,facets")
    assert [score["method"] for score in result["methods"]] == ["word2vec", "facets"]
    assert "'nope' is not one of" in run("eval", planted_path, gold, "--method", "facets,nope", code=2).stderr


def test_eval_checks_its_picture_before_it_runs(planted_path, gold, tmp_path):
    (tmp_path / "mine.png").write_text("mine")
    for name, code, cause in [("mine.png", 1, "--force"), ("a.gif", 2, ".svg"), ("no/a.png", 1, "no folder")]:
        result = run("eval", planted_path, gold, "--plot", tmp_path / name, code=code)
        assert (result.stdout, cause in result.stderr) == ("", True)
    assert (tmp_path / "mine.png").read_text() == "mine"
