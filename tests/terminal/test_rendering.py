"""Text stays text, and nothing is wider than the screen."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from fusedb.results import Column, Evidence, Explanation, Facet, ScoredTerm, Snippet, Table, Term
from fusedb.terminal import catalogue, evidence, tables
from fusedb.terminal.facets import Facets
from fusedb.terminal.output import print_json
from fusedb.terminal.seeds import read_row, seed_row
from fusedb.terminal.text import command_line

ODD = "[/b][i]:ok:\x1b[J\x9b\u202e"
SPELT = r"[/b][i]:ok:\x1b[J\x9b\u202e"


@pytest.fixture
def shown(capsys, monkeypatch):
    def render(renderable, width=80):
        monkeypatch.setenv("COLUMNS", str(width))
        tables.show(renderable)
        return capsys.readouterr().out

    return render


def facet(*terms, label="kind"):
    return Facet(label, tuple(ScoredTerm(term, 0.5) for term in terms), ("a __ b",), 1.0)


@pytest.mark.parametrize(
    ("renderable", "places"),
    [
        (Facets([Facet("a", (ScoredTerm(ODD, 0.5),), (ODD,), 1.0)]), 2),
        (Facets([facet("a", label=ODD)]), 1),
        (evidence.terms([Term(ODD, 1, 1, 1.0, (ODD,))]), 2),
        (evidence.snippets([Snippet(ODD * 3, len(ODD), 2 * len(ODD), "file", ODD)]), 4),
        (evidence.explanation(Explanation(ODD, (ODD,), ODD, 1, 0.5, 0.5, (Evidence(ODD, "list", 1, (ODD,), 1.0),))), 5),
        (tables.answer([ODD], [(ODD,)]), 2),
        (tables.pairs([(ODD, ODD)]), 2),
        (catalogue.catalogue([Table(ODD, ODD, (Column(ODD, "INT", ODD),))]), 4),
    ],
)
def test_markup_and_escape_sequences_are_spelt_out(shown, renderable, places):
    out = shown(renderable, 400)
    assert out.count(SPELT) == places
    assert not set(out) & set("\x1b\x9b\u202e")


def test_json_escapes_what_a_terminal_obeys_and_loses_nothing(capsys):
    print_json([ODD])
    out = capsys.readouterr().out
    assert out.isascii() and "\x1b" not in out
    assert json.loads(out) == [ODD]


@pytest.mark.parametrize(("width", "count", "rows"), [(80, 3, [3]), (80, 4, [2, 2]), (120, 4, [4]), (40, 2, [1, 1])])
def test_facets_stand_side_by_side_where_they_fit(shown, width, count, rows):
    lines = shown(Facets([facet("pear", "東京都")] * count), width).splitlines()
    assert [line.count("] kind") for line in lines if "kind" in line] == rows
    assert max(map(cell_len, lines)) <= width
    assert all(line == line.rstrip() for line in lines)


def test_one_wide_facet_does_not_push_the_others_down(shown):
    lines = shown(Facets([facet("pear"), facet("w" * 18), facet("plum")])).splitlines()
    assert (lines[0].count("] kind"), "w" * 18 in lines[2], max(map(len, lines))) == (3, True, 80)


@pytest.mark.parametrize("count", [2, 4, 6])
def test_a_number_never_folds(shown, count):
    out = shown(tables.answer(["text", *"abcdef"[:count]], [("word " * 30, *[1 / 3] * count)]))
    assert (out.count(str(1 / 3)), out.count("word")) == (count, 30)


def test_single_precision_shows_no_false_digits(shown):
    out = shown(tables.answer("abcd", [(0.6549119353294373, 1234567.125, 0.1 + 0.2, 1e300)]))
    assert out.split()[-4:] == ["0.65491194", "1234567.125", "0.30000000000000004", "1e+300"]


def test_a_long_term_folds_and_is_never_cut(shown):
    assert shown(Facets([facet("z" * 150)] * 2)).count("z") == 300


def test_decisions_show_without_colour(shown):
    out = shown(Facets([facet("a", "b", "c")], decision={"a": "accepted", "b": "rejected", "c": ""}.get))
    assert [line.split()[0] for line in out.splitlines()[2:5]] == ["+1", "x2", "3"]


def test_a_row_of_many_columns_is_a_block_of_lines(shown):
    out = shown(tables.answer([f"column{n}" for n in range(12)], [tuple(range(12))]))
    assert out.splitlines()[-1].split() == ["column11", "11"]


def test_a_sentence_of_many_pages_is_cut_around_its_term():
    line = evidence.sentence(Snippet("a" * 5000 + "pear" + "b" * 5000, 5000, 5004, "", "")).plain
    assert line == f"…{'a' * evidence.AROUND}«pear»{'b' * evidence.AROUND}…"


@given(st.lists(st.text("ab ,\"'#;", min_size=1).map(str.strip).filter(bool)))
def test_a_row_of_seeds_reads_back(terms):
    assert read_row(seed_row(terms)) == terms


def test_a_chemical_name_is_not_read_as_numbers():
    assert read_row("1,3-5, 2,4-D,2,4,5-T") == ["1", "3-5", "2,4-D", "2,4,5-T"]


def test_a_suggested_command_keeps_its_arguments_as_text():
    assert command_line("expand", "a b.duckdb", "-x", "$(y)") == "fusedb expand -- 'a b.duckdb' -x '$(y)'"
