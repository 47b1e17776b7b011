"""The shell on a terminal: the prompt, its keys and its history."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import click
from prompt_toolkit import Application, PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import has_focus
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.lexers import DynamicLexer, PygmentsLexer
from prompt_toolkit.styles import Style
from pygments.lexers.sql import SqlLexer

from fusedb.errors import FusedbError
from fusedb.shell import dispatch, lines
from fusedb.shell.completion import ShellCompleter
from fusedb.shell.state import State
from fusedb.terminal import tables
from fusedb.terminal.output import report
from fusedb.terminal.text import printable
from fusedb.wording import counted

LONGEST_PROMPT = 24
STYLE = Style.from_dict(
    {
        "prompt": "bold ansigreen",
        "keys": "ansicyan",
        "pygments.keyword": "bold ansiblue",
        "pygments.literal.string": "ansiyellow",
        "pygments.literal.number": "ansimagenta",
    }
)


class History(FileHistory):
    """Private to the user. A home folder that cannot be written costs the history and nothing else."""

    def __init__(self) -> None:
        self._path = Path(os.environ.get("FUSEDB_HISTORY") or Path(click.get_app_dir("fusedb"), "history"))
        super().__init__(self._path)

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return ()

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)
            super().store_string(string)


def run(state: State) -> None:
    state.read_key = _read_key
    prompt = _prompt(state)
    _greet(state)
    while state.running:
        print()
        try:
            text = prompt.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        try:
            # A paste may hold several lines.
            for _, statement in lines.statements(state.index, text.split("\n")):
                if state.running:
                    dispatch.show(state, statement)
        except KeyboardInterrupt:
            tables.show(tables.text("\nStopped.", "yellow"))
        except (FusedbError, OSError, MemoryError) as error:
            report(error)


def _greet(state: State) -> None:
    info = state.index.info()
    sizes = f"{counted(info.terms, 'term')} from {counted(info.words, 'word')}"
    tables.show(tables.text(f"{state.index.path.name}: {sizes}", "bold"))
    example = "".join(f", such as {seed}" for seed in state.index.examples(1))
    tables.show(tables.text(f"Type seeds{example}; or SQL, or :help. Ctrl-D leaves.", "dim"))


def _prompt(state: State) -> PromptSession[str]:
    keys, sql = KeyBindings(), PygmentsLexer(SqlLexer)

    @keys.add("enter", filter=has_focus(DEFAULT_BUFFER))
    def enter(event: KeyPressEvent) -> None:
        """Unfinished SQL gets a new line. An empty line runs it as it is."""
        buffer = event.current_buffer
        buffer.complete_state = None
        if not lines.ends(state.index, buffer.text):
            if not buffer.text.endswith("\n"):
                buffer.insert_text("\n")
                return
            buffer.text = buffer.text.rstrip() + ";"  # It comes back from the history ready to run.
        buffer.validate_and_handle()

    @lru_cache(maxsize=1)
    def is_sql(text: str) -> bool:
        return lines.kind(state.index, text) == "sql"

    def in_sql() -> bool:
        return is_sql(prompt.default_buffer.text)

    prompt: PromptSession[str] = PromptSession(
        lambda: [("class:prompt", f"{_short(state.set_name or 'fusedb')}> ")],
        multiline=True,
        prompt_continuation=lambda width, *_: "...> ".rjust(width),
        history=History(),
        auto_suggest=AutoSuggestFromHistory(),
        completer=ShellCompleter(state),
        complete_in_thread=True,
        lexer=DynamicLexer(lambda: sql if in_sql() else None),
        bottom_toolbar=lambda: " SQL: end with ; or an empty line to run it" if in_sql() else _status(state),
        key_bindings=keys,
        style=STYLE,
        include_default_pygments_style=False,
        enable_open_in_editor=True,
        enable_suspend=True,
        reserve_space_for_menu=6,
    )
    return prompt


def _status(state: State) -> str:
    parts = [state.index.path.name, f"method {state.method}"]
    if state.listing and state.listing.picked is not None and not state.listing.grown:
        parts.append(f"list {state.listing.picked + 1} of {len(state.listing.result.facets)}")
    return printable(" " + "  |  ".join([*parts, ":help"]))


def _short(name: str) -> str:
    return printable(name if len(name) <= LONGEST_PROMPT else name[: LONGEST_PROMPT - 1] + "…")


def _read_key(message: str) -> str:
    """Escape, Ctrl-C and Ctrl-D all read as q."""
    keys = KeyBindings()
    keys.add(Keys.Any)(lambda event: event.app.exit(event.data))
    for stop in ("escape", "c-c", "c-d"):
        keys.add(stop)(lambda event: event.app.exit("q"))
    line = Window(
        FormattedTextControl([("class:keys", f"  {message}")], show_cursor=False),
        wrap_lines=True,
        dont_extend_height=True,
    )
    return Application[str](Layout(line), key_bindings=keys, style=STYLE, erase_when_done=True).run()
