"""The terms stage on a corpus in which each case has a topic of its own, among the planted documents."""

import random
from itertools import product

import pyarrow as pa
import pytest

from fusedb.corpus import Corpus
from fusedb.indexing import workers
from fusedb.indexing.job import Job, Options
from fusedb.indexing.stages import reading, terms
from fusedb.indexing.workspace import Workspace
from fusedb.store.writer import Writer
from tests import planted

#: The terms that share a topic, and sentences that a few documents on that topic also hold.
TOPICS = [
    (["high blood pressure", "loss of appetite", "olive oil", "vitamin A", "Down syndrome"], "It was {0}, {1}, {2}."),
    (["New York City", "NYC", "New-York City"], "We saw New York City (NYC) by the {0}."),
    (["Internet Explorer", "IE"], "We saw Internet Explorer (IE) by the {0}."),
    (["foot", "feet", "polar bear", "polar bears"], "You can bear the {0}."),
    (["Iran", "Iraq", "Austria", "Australia", "ethane", "methane"], ""),
    (["blues"], ""),
    (["spring"], ""),
    (["springs"], ""),
    (["colour", "color", "web site", "website"], ""),
    (["mourning"], ""),
    (["morning"], ""),
    (["Mississippi", "Mississippi River"], "The Mississippi River, also called the Mississippi, is by the {0}."),
    (["Lincoln", "Abraham Lincoln", "President Abraham Lincoln"], "Abraham Lincoln, also known as Lincoln, is {0}."),
    (["rubella", "German measles"], "Rubella, also called German measles, is in the {0}."),
    (["mass spectrometry", "MS"], "We saw mass spectrometry (MS) by the {0}."),
    (["multiple sclerosis", "MS"], "We saw multiple sclerosis (MS), or {0}, multiple sclerosis, or not."),
    (["Charles I", "Charles II", "F#", ".NET", "AT&T"], "Then I left the {0}."),
    (["Italy", "northern Italy", "Italy", "Italy"], "Common Side Effects\n\nIt is the {0}."),
]
RARE = "We saw a wild quagga by the Bank of the West. Headache is bad. It was the 911 of a headache, or of a headache."


def documents():
    chance = random.Random(0)
    syllables = [a + b for a, b in product("bdfgkmnprtvz", "aiou")]
    for members, extra in TOPICS:
        nouns = ["".join(chance.sample(syllables, 3)) for _ in range(12)]
        for number in range(12):
            lines = [extra.format(*chance.sample(members if "{1}" in extra else nouns, 3))] if number < 6 else []
            for _ in range(max(16, 2 * len(members))):
                a, b = chance.sample(nouns, 2)
                lines.append(f"In the {a} there was {chance.choice(members)} with a {b} too.")
            yield "\n\n".join(lines)
    yield RARE
    yield from planted.documents(120)


def run(folder, threads=1, own=None, noun_phrases=None, texts=None):
    """Each term's name, with the count of each of its variants; and the notes."""
    if own:
        (folder / "own.csv").write_text(own, encoding="utf-8")
    options = Options(
        language="en", terms=own and folder / "own.csv", all_views=False, parser=None, threads=threads, memory=1 << 30
    )
    with Writer(folder / "index") as writer, workers.start(threads) as running:
        writer.create()
        job = Job(options, Workspace(folder), writer, running, lambda *_: None)
        text = reading.read(job, Corpus(texts or documents()))
        if noun_phrases is not None:
            job.workspace.save("noun_phrases", 0, pa.table({"text": pa.array(noun_phrases, pa.string())}))
        lexicon = terms.find(job, text)
    groups = {}
    for row in lexicon.variants_table().to_pylist():
        groups.setdefault(lexicon.names[row["term_id"]].as_py(), {})[row["text"]] = row["count"]
    return groups, job.notes


@pytest.fixture(scope="module")
def name_of(tmp_path_factory):
    groups, _ = run(tmp_path_factory.mktemp("terms"))
    return {variant: name for name, variants in groups.items() for variant in variants}


@pytest.mark.parametrize("term", [*TOPICS[0][0], *TOPICS[-2][0], "polar bear", "Visual Basic", "Node.js"])
def test_terms_come_out_whole(name_of, term):
    assert name_of[term] == term


@pytest.mark.parametrize(
    "junk", ["high blood", "President Abraham Lincoln", "northern Italy", "Common Side Effects", "wild quagga"]
)
def test_junk_is_no_term(name_of, junk):
    assert junk not in name_of


@pytest.fixture(scope="module")
def learnt(tmp_path_factory):
    """Each side of these phrases is common by itself, and the sentences differ only in a fruit."""
    sentences = [
        "The Food and Drug Administration (FDA) saw a {}.",
        "They gave paid time off (PTO) for a {}.",
        "The Drug Administration had the time, and the Food had a {}.",
        "It was paid by the Drug Administration with a {} at the time.",
        "In the Seven Years' War there was a {}.",
        "They called it 'Operation' Overlord with a {}.",
        "They saw a {} in the open air (NASA).",
    ]
    texts = [sentence.format(fruit) for sentence in sentences for fruit in planted.MEMBERS["fruit"]]
    groups, _ = run(tmp_path_factory.mktemp("learnt"), texts=[*texts, *planted.documents(60)])
    return groups


def test_what_an_acronym_stands_for_is_a_term_and_joins_it(learnt):
    assert set(learnt["Food and Drug Administration"]) == {"Food and Drug Administration", "FDA"}
    assert set(learnt["paid time off"]) == {"paid time off", "PTO"}
    assert set(learnt["NASA"]) == {"NASA"}


def test_an_apostrophe_links_a_name_only_after_an_s(learnt):
    assert "Seven Years' War" in learnt
    assert {"Operation", "Overlord"} <= set(learnt)


def test_no_term_runs_across_a_comma(name_of):
    assert [term for term in name_of if "," in term] == []


@pytest.mark.parametrize(
    "group",
    [
        ["New York City", "NYC", "New-York City"],
        ["Internet Explorer", "IE"],
        ["foot", "feet"],
        ["polar bear", "polar bears"],
        ["country", "countries"],
    ],
)
def test_variants_go_under_the_best_name(name_of, group):
    assert {name_of[variant] for variant in group} == {group[0]}


@pytest.mark.parametrize(("a", "b"), [("colour", "color"), ("web site", "website"), ("rubella", "German measles")])
def test_respellings_and_aliases_are_one_term(name_of, a, b):
    assert name_of[a] == name_of[b]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Iran", "Iraq"),
        ("Austria", "Australia"),
        ("ethane", "methane"),
        ("blue", "blues"),
        ("spring", "springs"),
        ("mourning", "morning"),
        ("Apple", "apple"),
        ("Charles I", "Charles II"),
        ("Mississippi", "Mississippi River"),
        ("Lincoln", "Abraham Lincoln"),
        ("MS", "mass spectrometry"),
        ("MS", "multiple sclerosis"),
    ],
)
def test_different_things_stay_apart(name_of, a, b):
    assert name_of[a] != name_of[b]


def test_the_number_of_workers_changes_nothing(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(reading, "SHARD", 40_000)
    one, three = (run(tmp_path_factory.mktemp("terms"), threads)[0] for threads in (1, 3))
    assert list(one.items()) == list(three.items())
    assert "IE" in one["Internet Explorer"]


def test_listed_terms_are_kept_however_rare(tmp_path):
    own = "Wild Quagga\nBank of the West\n911\nHeadache\nPersia, Iran\nMSIE, IE\nApple, AAPL\nsnark, boojum\n"
    groups, notes = run(tmp_path, own=own)
    assert groups["Wild Quagga"] == {"wild quagga": 1, "Wild Quagga": 0}
    assert groups["Bank of the West"] == {"Bank of the West": 1}
    assert groups["911"] == {"911": 1}
    assert sum(groups["Headache"].values()) == 3
    assert set(groups["Persia"]) == {"Persia", "Iran"}
    assert set(groups["MSIE"]) == {"MSIE", "IE", "Internet Explorer"}
    assert set(groups["Apple"]) == {"Apple", "AAPL"}
    assert "apple" in groups
    assert notes[-1] == 'The corpus never mentions 1 of your 8 terms: "snark".'


def test_frequent_noun_phrases_of_a_parser_become_terms(tmp_path):
    groups, _ = run(tmp_path, noun_phrases=["the northern Italy"] * 4 + ["wild quagga", "it", "", "a, b"])
    assert "northern Italy" in groups
    assert "wild quagga" not in groups


def test_a_parse_with_no_noun_phrases_changes_nothing(tmp_path, name_of):
    assert set(run(tmp_path, noun_phrases=[])[0]) == set(name_of.values())


def test_a_copied_bullet_list_counts_once_and_an_item_counts_in_each_different_list(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SHARD", 20_000)
    menu, gaps = "- Sitemap\n- Imprint", ("\n", "\n\n")
    pages = [
        f"Go to:{gaps[number % 2]}{menu}\n\n{text}\n\n- Zig\n- tool{number % 20}"
        for number, text in enumerate(planted.documents(60))
    ]
    groups, _ = run(tmp_path, own="Sitemap\nZig\n", texts=pages)
    assert (groups["Sitemap"], groups["Zig"]) == ({"Sitemap": 1}, {"Zig": 20})
