import math

import numpy as np
import pytest

from fusedb.errors import QueryError, UnknownTermError
from fusedb.expansion.explanation import CORE, Explainer
from fusedb.expansion.presentation import Presenter, repeats
from fusedb.expansion.query import Answer
from tests.expansion.rankings import members, query, ranking


@pytest.fixture
def explain(index):
    """For `orange`, with the fruits first and the colours second."""
    explainer = Explainer(Presenter(index.statistics, index.glossary))
    lists = (ranking(index, members("fruit"), ["fruits"]), ranking(index, members("colour"), ["colours"]))

    def run(term, facet=None, limit=10, rankings=lists):
        return explainer.explain(term, ("orange",), query(index, "orange"), Answer(rankings, ()), facet, limit)

    return run


def filled(index, term):
    """The count, and the uses by all terms, of each context of a term."""
    rows = index.sql(
        "SELECT type, c.text, p.count, uses FROM contexts AS c JOIN postings AS p USING (context_id) "
        f"JOIN terms AS t USING (term_id) WHERE t.text = '{term}'"
    ).rows
    return {(type, f"{text}: __" if type == "class" else text): (count, uses) for type, text, count, uses in rows}


def test_the_facet_is_the_one_that_ranks_the_term_best(explain):
    found = explain("BLUE")
    assert (found.term, found.seeds, found.facet, found.rank, found.score) == ("blue", ("orange",), "colours", 2, 0.98)


def test_the_casing_is_the_one_in_the_list(explain):
    assert (explain("Apple").term, explain("Apple").rank) == ("apple", 1)


def test_a_term_outside_the_chosen_facet_has_no_rank_and_is_less_alike(explain):
    outside = explain("blue", facet=0)
    assert (outside.facet, outside.rank, outside.score) == ("fruits", None, None)
    assert outside.similarity < explain("blue", facet=1).similarity


def test_similarity_is_the_mean_cosine_to_the_top_terms(index, explain):
    ids, cosines = ranking(index, members("fruit")).terms, []
    for view in index.statistics.views:
        vectors = index.statistics.vectors(view, ids)
        middle = vectors[:CORE].sum(0)
        cosines.append(vectors[members("fruit").index("melon")] @ middle / np.linalg.norm(middle))
    assert explain("melon").similarity == pytest.approx(np.mean(cosines), abs=1e-3)


def test_evidence_is_true_to_the_index(index, explain):
    evidence, own, of_seed = explain("plum", limit=40).evidence, filled(index, "plum"), filled(index, "orange")
    weights = [each.weight for each in evidence]
    assert (len(evidence), weights[0]) == (40, 1)
    assert weights == sorted(weights, reverse=True)
    for each in evidence:
        assert each.count == own[each.type, each.context][0]
        assert each.seeds == (("orange",) if (each.type, each.context) in of_seed else ())
    assert explain("plum", limit=3).evidence == evidence[:3]
    assert explain("plum", limit=0).evidence == ()


def test_the_contexts_of_a_term_are_those_with_the_highest_tfidf(index):
    size = index.info().terms
    weights = {key: math.log1p(count) * math.log(size / uses) for key, (count, uses) in filled(index, "plum").items()}
    ranked = sorted(weights, key=weights.get, reverse=True)
    found = index.contexts("plum", limit=8)
    shown = [each.context for each in found if each.type == "skipgram"]
    # A window is passed over where one that holds it, or that it holds, is shown.
    passed = {("skipgram", text) for _, text in ranked if text not in shown and repeats(text, shown)}
    best = [weights[key] for key in ranked if key not in passed][:8]
    assert [weights[each.type, each.context] for each in found] == pytest.approx(best)
    assert [each.weight for each in found] == pytest.approx([weight / best[0] for weight in best], abs=1e-3)


def test_what_cannot_be_explained_is_refused(explain):
    for facet in (-1, 2):
        with pytest.raises(QueryError, match="no such facet"):
            explain("plum", facet)
    with pytest.raises(UnknownTermError, match="plum"):
        explain("pluum")
    with pytest.raises(QueryError, match="No list was found"):
        explain("plum", rankings=())


def test_one_sentence_is_not_shown_in_windows_of_several_widths(index):
    shown = [each.context for each in index.contexts("pear", limit=30) if each.type == "skipgram"]
    assert len(shown) > 3
    assert not [(one, other) for one in shown for other in shown if one != other and one in other]
