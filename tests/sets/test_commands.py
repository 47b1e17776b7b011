import csv
import json
import shlex

import pytest
from click.testing import CliRunner

from fusedb.commands.frame import group


@pytest.fixture
def run(index, sets, tmp_path, monkeypatch):
    """Runs a command line, in which INDEX stands for the index and its folder of sets."""
    monkeypatch.chdir(tmp_path)

    def run(line, code=0, stdin=None):
        where = shlex.join([str(index.path), "--sets-dir", str(sets.folder)])
        result = CliRunner().invoke(group, shlex.split(line.replace("INDEX", where)), stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run


def test_from_seeds_to_an_exported_file(run, tmp_path):
    added = run("sets add INDEX fruit apple pear quince --seed")
    assert (added.stdout, added.stderr.split(": ")[1]) == ("fruit: 3 terms, 0 rejected\n", "quince\n")
    run("sets reject INDEX fruit cobra")
    (tmp_path / "more.csv").write_text(run("sets expand INDEX fruit --top 2 --format csv").stdout)
    assert run("sets import INDEX fruit more.csv").stdout == "fruit: 5 terms, 1 rejected\n"
    assert run("sets undo INDEX fruit").stdout == "fruit: 3 terms, 1 rejected\n"
    assert "plum" in run("sets expand INDEX fruit").stdout
    run("sets import INDEX fruit -", stdin="nectarine\n")
    run("sets remove INDEX fruit pear")
    assert run("export INDEX fruit").stdout.split() == ["apple", "quince", "nectarine", "nectarines"]
    run("sets exclude INDEX fruit nectarines")
    run("export INDEX fruit -o out.jsonl")
    patterns = [json.loads(line)["pattern"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert patterns == ["apple", "quince", "nectarine"]
    shown = [row[:2] for row in csv.reader(run("sets show INDEX fruit --format csv").stdout.splitlines())]
    assert shown[2:] == [
        ["quince", "seed"],
        ["nectarine", "accepted"],
        ["cobra", "rejected"],
        ["nectarines", "excluded"],
    ]
    assert run("sets include INDEX fruit nectarines").stdout == "fruit: 3 terms, 1 rejected\n"


def test_rename_delete_restore_and_list(run, sets):
    run("sets add INDEX a -- -1 '[/b]'")
    run("sets rename INDEX a 'skills/back end'")
    run("sets delete INDEX 'skills/back end'")
    assert run("sets list INDEX --format json").stdout == "[]\n"
    assert "restore" in run("sets show INDEX 'skills/back end'", 1).stderr
    run("sets restore INDEX 'skills/back end'")
    assert "[/b]" in run("sets show INDEX 'skills/back end'").stdout
    (sets.folder / "broken.json").write_text("{")
    listed = run("sets list INDEX --format json", 1)
    assert json.loads(listed.stdout) == [{"name": "skills/back end", "terms": 2, "rejected": 0}]
    assert "broken.json" in listed.stderr


def test_each_argument_is_one_term_without_a_comma_after_it(run, sets):
    run("sets add INDEX a pear, plum , fig 2,4-D 'Acme, Inc.'")
    assert sets.get("a").terms == ("pear", "plum", "fig", "2,4-D", "Acme, Inc.")
    run("sets remove INDEX a 'Acme, Inc.' pear, fig")
    assert sets.get("a").terms == ("plum", "2,4-D")
    assert 'did you mean "plum"' in run("sets remove INDEX a plumm", 1).stderr


def test_tag_in_each_format(run, sets, tmp_path):
    sets.add("a", ["pear", "=1+1"])
    (tmp_path / "notes.csv").write_text("id,text\n1,Pears cost =1+1 now\n2,Nothing is here\n")
    line = "tag INDEX notes.csv --set a"
    one, two = map(json.loads, run(f"{line} --format json --with-text").stdout.splitlines())
    assert one["matches"][0] == {"set": "a", "term": "pear", "text": "Pears", "start": 0, "end": 5}
    assert two == {"document": "notes.csv#2", "title": "", "text": "Nothing is here", "matches": []}
    assert run(f"{line} --format csv").stdout.splitlines()[2] == "notes.csv#1,a,'=1+1,'=1+1,11,15"
    assert run(line).stdout.split() == ["notes.csv#1", "0-5", "a", "pear", "(Pears)", "11-15", "a", "=1+1"]
    assert run(line).stderr == "2 mentions in 1 of 2 documents.\n"


@pytest.mark.parametrize("line", ["tag INDEX gone.txt --set a", "tag INDEX - --set b", "match INDEX - --to - --set a"])
def test_a_failure_prints_no_data(run, sets, line):
    sets.add("a", "pear")
    result = run(f"{line} --format csv", 1, "We ate a pear.")
    assert (result.stdout, result.stderr[:6]) == ("", "Error:")


def test_match_in_each_format(run, sets, tmp_path):
    sets.add("a", ["Perl", "Ruby"])
    (tmp_path / "cvs.csv").write_text("id,title,body\n1,[/b]\x1b]0;,I know Perl\n2,,We know Perl\n")
    (tmp_path / "job.txt").write_text("We need Perl and Ruby.")
    line = "match INDEX cvs.csv --set a --text-field body"
    (pair,) = json.loads(run(f"{line} --format json").stdout)["matches"]
    assert (pair["document"], pair["other"], pair["shared"]) == ("cvs.csv#2", "cvs.csv#1", ["Perl"])
    assert run(f"{line} --to job.txt --format csv").stdout.splitlines()[2] == "job.txt,,cvs.csv#2,,0.387,Perl,Ruby"
    assert r"like  cvs.csv#1  [/b]\x1b]0;" in run(line).stdout
    assert "missing  Ruby" in run(f"{line} --to job.txt").stdout
    (tmp_path / "other.txt").write_text("We need a cook.")
    assert "Nothing matches other.txt." in run(f"{line} --to job.txt --to other.txt").stderr
    assert "score 0.9 or more" in run(f"{line} --min-score 0.9").stderr
