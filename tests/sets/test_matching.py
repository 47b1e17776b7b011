from math import log1p

import numpy as np
import pytest
from scipy import sparse

from fusedb.corpus import Document
from fusedb.sets import SetError, pairs
from tests.planted import MEMBERS


def documents(**terms):
    return [Document(name, f"We coded in {text} there.") for name, text in terms.items()]


@pytest.fixture
def skills(sets):
    sets.add("skills", MEMBERS["language"])
    return sets


def test_a_rare_term_counts_for_more_and_further_terms_cost_nothing(skills):
    cvs = documents(wide="Perl, Ruby and C#", common="Perl", rare="Erlang", none="cobra", both="Erlang, Perl and C++")
    result = skills.match("skills", cvs, to=documents(job="Perl and Erlang"))
    assert [(each.other, each.shared, each.missing) for each in result.matches] == [
        ("both", ("Erlang", "Perl"), ()),
        ("rare", ("Erlang",), ("Perl",)),
        ("common", ("Perl",), ("Erlang",)),
        ("wide", ("Perl",), ("Erlang",)),
    ]
    erlang, perl = log1p(5 / 2), log1p(5 / 3)
    assert [each.score for each in result.matches[:2]] == [1, round(erlang / (erlang + perl), 3)]
    assert (result.documents, result.tagged) == (5, 4)


def test_top_and_the_least_score_hold_for_each_query(skills):
    cvs, jobs = documents(a="Perl", b="Perl and Ruby", c="Ruby and C#"), documents(x="Perl and Ruby", y="C#")
    for options in ({"top": 1}, {"min_score": 0.9}):
        matches = skills.match("skills", cvs, to=jobs, **options).matches
        assert [(each.document, each.other) for each in matches] == [("x", "b"), ("y", "c")]
    with pytest.raises(SetError, match="at least 1"):
        skills.match("skills", cvs, top=0)


def test_a_query_inside_the_folder_does_not_match_itself(skills, tmp_path):
    (folder := tmp_path / "cvs").mkdir()
    for name in ("job.txt", "copy.txt"):
        (folder / name).write_text("We coded in Perl.")
    (match,) = skills.match("skills", folder, to=folder / "job.txt").matches
    assert match.other.endswith("copy.txt")


def test_each_duplicate_is_paired_once_with_an_earlier_report(skills):
    many = "Perl, Ruby, C# and Erlang"
    reports = documents(a=many, b="Pascal", c=many, d="Pascal", e="Perl, Ruby and Erlang", f="Fortran", g=many)
    matches = skills.match("skills", reports).matches
    assert [(each.document, each.other) for each in matches] == [("c", "a"), ("g", "a"), ("e", "a"), ("d", "b")]
    assert matches[-1].score == round(log1p(7 / 2) / (log1p(7 / 2) + log1p(7)), 3)


def test_a_title_counts(skills):
    reports = [Document("a", "It fails again.", "Perl fails"), Document("b", "We see Perl fail.")]
    assert skills.match("skills", reports).matches[0].shared == ("Perl",)


def test_a_report_with_only_a_title_is_matched(skills, tmp_path):
    path = tmp_path / "reports.csv"
    path.write_text("id,title,description\n7,It hangs,We see Perl fail on every start.\n8,Perl fails,\n")
    (match,) = skills.match("skills", path).matches
    assert (match.document, match.other, match.shared) == ("reports.csv#8", "reports.csv#7", ("Perl",))


@pytest.mark.parametrize(
    ("corpus", "to", "reason"),
    [
        (documents(a="ink"), None, "No document of the corpus"),
        (documents(a="ink"), documents(b="Perl"), "No document of the corpus"),
        (documents(a="Perl"), None, "No two documents"),
        (documents(a="Perl"), documents(b="ink"), "The text to match to"),
        (documents(a="Perl"), documents(b="Ruby"), "No document shares"),
    ],
)
def test_no_match_has_a_reason(skills, corpus, to, reason):
    result = skills.match("skills", corpus, to=to)
    assert (result.matches, result.reason[: len(reason)]) == ((), reason)


def random_rows(size, terms):
    chance = np.random.default_rng(1)
    rows = chance.random((size, terms)) < 10 / terms
    rows[np.arange(size), chance.integers(terms, size=size)] = True
    return rows, chance.uniform(1, 5, terms)


def test_within_the_budget_the_result_is_that_of_comparing_every_pair():
    rows, weights = random_rows(300, 200)
    shared, totals = (rows * weights) @ rows.T, rows @ weights
    every = np.tril(shared / (totals[:, None] + totals - shared + 2), -1).round(9)
    partners, scores = pairs.nearest_earlier(sparse.csr_array(rows.astype(np.int8)), weights, 2)
    assert scores == pytest.approx(every.max(1))
    assert (partners == every.argmax(1)).all()


def test_beyond_the_budget_near_copies_are_found_among_few_pairs(monkeypatch):
    rows, weights = random_rows(3000, 100)
    rows[-200:] = rows[:200]
    rows[-200:, :2] = True
    compared, similarity = [], pairs.similarity
    monkeypatch.setattr(pairs, "BUDGET", 0)
    monkeypatch.setattr(pairs, "similarity", lambda *given: compared.append(len(given[0])) or similarity(*given))
    partners, _ = pairs.nearest_earlier(sparse.csr_array(rows.astype(np.int8)), weights, 2)
    assert (partners[-200:] == np.arange(200)).mean() >= 0.99
    assert sum(compared) < 50 * len(rows)
