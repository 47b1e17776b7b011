"""Time completion, re-expansion, `tag` and `match`.

    python tests/benchmarks/sets_speed.py INDEX CORPUS...

CORPUS is text like that of the index, with at least 6 million words. The reports for `match` are cut from it, and
every hundredth repeats an earlier one with a fifth of its words left out.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import fusedb
from fusedb.corpus import Corpus

REPORTS, REPORT_WORDS, SET_SIZE = 100_000, 60, 5_000


def latencies(label, calls):
    times = []
    for call in calls:
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    first, *rest = times
    print(f"{label}: first {first:.0f} ms, then median {median(rest):.0f} ms, p95 {quantiles(rest, n=20)[-1]:.0f} ms")


def command(*arguments, output):
    """Seconds from the start of the process to its end, and the CPU seconds that it used."""
    before, start = sum(os.times()[2:4]), time.perf_counter()
    with output.open("wb") as stream:
        subprocess.run([sys.executable, "-m", "fusedb", *map(str, arguments)], stdout=stream, check=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - before


def time_queries(index, chance):
    prefixes = [term.term[: chance.randint(1, 4)] for term in index.terms(limit=200)]
    latencies("completion", [lambda prefix=prefix: index.complete(prefix) for prefix in prefixes])
    for size in (20, 500):
        names = []
        for seed in index.examples(12):
            terms = [entry.term for facet in index.grow([seed], top=size + size // 2).facets for entry in facet.terms]
            names.append(index.sets.add(f"{seed} {size}", [seed, *terms[:size]]).name)
            index.sets.reject(names[-1], terms[size:])
        latencies(f"re-expansion of {size} terms", [lambda name=name: index.sets.expand(name) for name in names])


def write_texts(corpus, folder, chance):
    """Returns the number of words in documents.jsonl, and the report that each planted duplicate repeats."""
    words, planted, reports = [], {}, []
    with (folder / "documents.jsonl").open("w") as stream:
        for document in Corpus(corpus):
            print(json.dumps({"text": document.text}), file=stream)
            words += document.text.split()
            if len(words) >= REPORTS * REPORT_WORDS:
                break
        else:
            raise SystemExit(f"the corpus has only {len(words):,} words")
    for number in range(REPORTS):
        report = words[number * REPORT_WORDS : (number + 1) * REPORT_WORDS]
        if number % 100 == 99:
            planted[number] = chance.randrange(number)
            report = [word for word in reports[planted[number]] if chance.random() > 0.2]
        reports.append(report)
    lines = (json.dumps({"id": number, "text": " ".join(report)}) for number, report in enumerate(reports))
    (folder / "reports.jsonl").write_text("\n".join(lines))
    return len(words), planted


def time_commands(index, corpus, folder, chance):
    words, planted = write_texts(corpus, folder, chance)
    output, common = folder / "output", ("--sets-dir", index.sets.folder, "--set")
    grown = [entry.term for facet in index.grow(index.examples(1), top=500).facets for entry in facet.terms]
    important = [term.term for term in index.terms(limit=SET_SIZE)]
    for name, terms in (("a grown list", grown), ("the most important terms", important)):
        index.sets.add(name, terms)
        for form in ("json", "csv", "table"):
            arguments = (index.path, folder / "documents.jsonl", *common, name, "--format", form)
            seconds, cpu = command("tag", *arguments, output=output)
            rate = f"{words / seconds:,.0f}/s"
            print(f"tag, {name}, {form}: {words:,} words in {seconds:.1f} s ({cpu:.1f} s of CPU), {rate}")
    seconds, cpu = command(
        "match",
        index.path,
        folder / "reports.jsonl",
        *common,
        name,
        "--format",
        "json",
        "--top",
        REPORTS,
        output=output,
    )
    pairs = {(each["document"], each["other"]) for each in json.loads(output.read_bytes())["matches"]}
    paired = sum((f"reports.jsonl#{copy}", f"reports.jsonl#{source}") in pairs for copy, source in planted.items())
    print(f"match: {REPORTS:,} reports in {seconds:.1f} s ({cpu:.1f} s of CPU)")
    print(f"match: {paired:,} of {len(planted):,} planted duplicates are paired with their source")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index")
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--only", choices=("queries", "commands"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, fusedb.open(arguments.index, sets_folder=f"{folder}/sets") as index:
        if arguments.only != "commands":
            time_queries(index, random.Random(0))
        if arguments.only != "queries":
            time_commands(index, arguments.corpus, Path(folder), random.Random(0))


if __name__ == "__main__":
    main()
