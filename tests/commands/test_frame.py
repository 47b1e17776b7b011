import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

import fusedb
from fusedb.commands.frame import COMMANDS, group
from tests.cli import PROGRAM, imported, run

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def loaded(name):
    return group.get_command(click.Context(group), name)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_each_command_with_just_its_options(name):
    (section,) = re.findall(rf"^## {name}\n(.*?)(?=^## |\Z)", MANUAL, re.M | re.S)
    parts = getattr(loaded(name), "commands", {})
    options = {
        spelling
        for command in (loaded(name), *parts.values())
        for option in command.params
        if isinstance(option, click.Option)
        for spelling in option.opts
    }
    assert options <= set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", section))
    assert set(re.findall(r"^\| `(?:-\w, )?(--[\w-]+)", section, re.M)) <= options
    assert [part for part in parts if f"{name} {part}" not in section] == []


def test_the_manual_has_no_other_command():
    assert set(re.findall(r"^## ([a-z]+)$", MANUAL, re.M)) == set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_names_each_command_and_each_has_help(name):
    assert f"\n  {name} " in run("--help").stdout
    assert run(name, "-h").stdout.startswith(f"Usage: fusedb {name}")


def test_help_imports_nothing_heavy():
    assert not imported("--help") & {"rich", "numpy", "duckdb", "prompt_toolkit"}


@pytest.mark.parametrize("output_format", ["json", "csv"])
def test_a_query_for_data_imports_neither_rich_nor_the_build(planted_path, output_format):
    packages = imported("expand", planted_path, "pear", "--format", output_format)
    assert "duckdb" in packages
    assert not packages & {"rich", "prompt_toolkit", "sklearn", "gensim", "pyarrow", "pandas"}


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'expand'?" in run("expnad", code=2).stderr
    assert "Did you mean" not in run("help", code=2).stderr


@pytest.mark.parametrize(
    "arguments",
    [["info"], ["terms"], ["expand", "a"], ["snippets", "a"], ["sql", "SELECT 1"], ["shell"], ["migrate"]],
)
def test_a_missing_index_is_one_line_and_is_not_created(tmp_path, arguments):
    result = run(arguments[0], tmp_path / "absent.duckdb", *arguments[1:], code=1)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert "absent.duckdb" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["expand", "snippets", "terms", "sql"])
def test_a_byte_that_is_not_text_is_named(planted_path, name):
    assert "set your terminal to UTF-8" in run(name, planted_path, "caf\udce9", code=2).stderr


def test_ctrl_c_exits_with_130(planted_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(fusedb.Index, "expand", interrupt)
    assert "Interrupted" in run("expand", planted_path, "pear", code=130).stderr


@pytest.mark.parametrize("module", ["click", "duckdb"])
def test_ctrl_c_during_an_import_shows_no_traceback(module):
    program = f"""
import signal, sys
sys.addaudithook(lambda event, about: event == "import" and about[0] == {module!r} and signal.raise_signal(2))
from fusedb.commands import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program, "info", "any.duckdb"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "\nInterrupted.\n")


def test_a_pipe_gets_utf8_in_any_locale(planted_path):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    query = "SELECT 'Zoë' AS name".encode()
    done = subprocess.run(
        [*PROGRAM, "sql", planted_path, "--format", "csv"], input=query, env=environment, capture_output=True
    )
    assert done.stdout == "name\nZoë\n".encode()


def test_a_reader_that_leaves_early_causes_no_message(planted_path):
    command = [*PROGRAM, "sql", planted_path, "FROM range(100000)", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"range\n"
        process.stdout.close()
        assert process.stderr.read() == b""
