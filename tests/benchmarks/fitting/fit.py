"""Fit the default method's networks on the tuning sets, and write fusedb/methods/facets/weights.json.

    python -m tests.benchmarks.fitting.fit FOLDER

FOLDER holds wiki-38m.duckdb, wiki-4m.duckdb, software.duckdb and health.duckdb. Every query runs the method's own
steps, and all of them wait at each network while it is trained on their questions.
"""

import json
import sys
import warnings
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

import fusedb
from fusedb.evaluation import load_gold
from fusedb.methods.facets import networks
from fusedb.methods.facets.growth import extend
from fusedb.methods.facets.search import search
from tests.benchmarks.fitting.cases import NO_MEMBER, Corpus, queries, reviews
from tests.benchmarks.fitting.invented import invent

GOLD = Path(__file__).parent.parent / "gold"
#: For each index: its tuning set, and the step by which its queries are thinned.
CORPORA = {"wiki-38m": ("wiki", 1), "wiki-4m": ("wiki", 2), "software": ("software", 1), "health": ("health", 1)}
#: The invented corpora, and what their terms count for. They are easy to rank, and matter for the choice of facets.
INVENTED, INVENTED_WEIGHT = 21, 0.1
#: For a network of each kind: the runs that are averaged, and the settings of one run.
RANKER = 3, {"hidden_layer_sizes": (24,), "alpha": 0.05, "batch_size": 512, "max_iter": 6, "learning_rate_init": 0.004}
JUDGE = 8, {"hidden_layer_sizes": (6,), "alpha": 1.0, "batch_size": 128, "max_iter": 25, "learning_rate_init": 0.004}
GROWER = 6, {**RANKER[1], "hidden_layer_sizes": (16,), "alpha": 0.05, "max_iter": 3, "learning_rate_init": 0.002}
#: The rounds of a review that are learnt from.
ROUNDS = 4


class Run:
    """One case on its way through the method."""

    def __init__(self, case, method):
        self.case, self.steps = case, method(case.corpus.space, case.query)
        self.lists, self.result = None, None
        self.answer(None)

    def answer(self, odds):
        try:
            self.question = self.steps.send(odds)
        except StopIteration as finished:
            self.question, self.result = None, finished.value


def of_terms(run):
    """Each facet stands for the class that its top terms fit. Each class gets one, or minor senses would fade."""
    case, question, inputs = run.case, run.question, run.question.inputs
    if not case.classes:
        return
    before = question.terms if question.core is None else question.core
    fits = np.ones((1, 1)) if question.network == "grow" else case.precisions(before)
    paired = dict(zip(*linear_sum_assignment(fits, maximize=True), strict=True))
    seeds = np.array([seed.ids[0] for seed in case.query.seeds])
    for facet, terms in enumerate(question.terms):
        number = paired.get(facet, fits[facet].argmax())
        fit, name = fits[facet, number], case.classes[number]
        if fit < max(0.06, (0.3 if facet in paired else 0.8) * fits[:, number].max()):
            continue
        members = case.members(name, terms)
        # A second name of a seed, or of a term that is ahead in the core, is wrong too.
        ahead = seeds if question.core is None else np.append(seeds, question.core[facet])
        first = dict(zip(case.members(name, ahead)[::-1].tolist(), ahead[::-1].tolist(), strict=True))
        right = (members != NO_MEMBER) & [first.get(m, t) == t for m, t in zip(members, terms, strict=True)]
        weights = np.where(right, min(3, (20 / max(right.sum(), 1)) ** 0.5), 1) * (0.3 + fit)
        weights *= INVENTED_WEIGHT if case.corpus.gold.name.startswith("invented") else 1
        yield inputs[facet], right, weights * (1 if facet in paired else 0.4) * min(len(case.classes), 2)


def of_facets(run):
    """A facet is right to the degree that its list is precise."""
    inputs, case = run.question.inputs, run.case
    right = np.minimum(1.3 * case.precisions(run.question.terms).max(1, initial=0), 1) ** 0.7
    yield inputs, np.ones(len(right)), right
    # Unrelated queries are many for the sake of `of_query`, and would drown the others here.
    yield inputs, np.zeros(len(right)), (1 - right) * (1 if case.classes else 0.25)


def of_query(run):
    yield run.question.inputs[None], [bool(run.case.classes)], [1.0]


#: The networks of `search` in the order in which it asks them, each with its examples and its kind.
SEARCH = {
    "first": (of_terms, RANKER),
    "sift": (of_facets, JUDGE),
    "second": (of_terms, RANKER),
    "facet": (of_facets, JUDGE),
    "related": (of_query, (JUDGE[0], {**JUDGE[1], "max_iter": 60})),
    "third": (of_terms, RANKER),
}


def train(examples, features, kind):
    """The runs' hidden layers stand side by side in one network, which takes features as they come, unscaled."""
    inputs, targets, weights = map(np.concatenate, zip(*examples, strict=True))
    mean, spread, (count, settings) = inputs.mean(0), inputs.std(0) + 1e-3, kind
    inputs, weights = (inputs - mean) / spread, (weights / weights.mean()).astype(np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        models = [MLPClassifier(**settings, random_state=i).fit(inputs, targets > 0, weights) for i in range(count)]
    hidden = np.hstack([model.coefs_[0] for model in models]) / spread[:, None]
    return networks.Network(
        tuple(features),
        hidden,
        np.concatenate([model.intercepts_[0] for model in models]) - mean @ hidden,
        np.concatenate([model.coefs_[1][:, 0] for model in models]) / count,
        float(np.mean([model.intercepts_[1] for model in models])),
    )


def fit_search(runs):
    """Train each network in its turn, and save it, since the cases of a later one may call the method."""
    for name, (examples, kind) in SEARCH.items():
        waiting = [run for run in runs if run.question and run.question.network == name]
        network = train([each for run in waiting for each in examples(run)], waiting[0].question.features, kind)
        save(name, network)
        for run in waiting:
            run.answer(network(run.question.inputs))
        print(f"{name}: {len(waiting)} queries", flush=True)


def fit_growth(users):
    """Each round's lists come from a network that learnt the rounds before, so it meets the sets that it will cause."""
    examples = []
    for number in range(1, ROUNDS + 1):
        runs = {user: run for user in users if (run := Run(user.case, extend)).question}
        examples += [each for run in runs.values() for each in of_terms(run)]
        features = next(iter(runs.values())).question.features
        network = train(examples, features, GROWER if number == ROUNDS else (1, GROWER[1]))
        for user, run in runs.items():
            run.answer(network(run.question.inputs))
            user.decide(user.corpus.names[term] for term in run.result[0].terms)
        print(f"grow, round {number}: {len(runs)} sets", flush=True)
    save("grow", network)


def save(name, network):
    arrays = (network.hidden, network.biases, network.output, network.bias)
    stored = json.loads(networks.WEIGHTS.read_text()) if networks.WEIGHTS.exists() else {}
    stored[name] = [network.features, *(np.round(np.asarray(each, float), 4).tolist() for each in arrays)]
    lines = (f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}" for key, value in stored.items())
    networks.WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    networks.load.cache_clear()


def corpora(folder):
    """Each corpus, with the step by which its queries are thinned. The invented ones are built into the folder."""
    for name, (gold, every) in CORPORA.items():
        yield Corpus(fusedb.open(folder / f"{name}.duckdb"), load_gold(GOLD / f"tuning-{gold}.json")), every
    for documents, gold in map(invent, range(INVENTED)):
        if not (path := folder / f"{gold.name}.duckdb").exists():
            fusedb.build(documents, path, workers=1, language="en")
        yield Corpus(fusedb.open(path), gold), 1


def main(folder):
    found = list(corpora(Path(folder)))
    fit_search([Run(case, search) for corpus, every in found for case in queries(corpus, every)])
    fit_growth([user for corpus, every in found for user in reviews(corpus, every)])


if __name__ == "__main__":
    main(*sys.argv[1:])
