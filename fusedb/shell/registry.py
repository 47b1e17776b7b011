"""The shell's commands. Dispatch, completion and help all read this one registry."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Literal

from rich.console import RenderableType

from fusedb.errors import FusedbError

if TYPE_CHECKING:
    from fusedb.shell.state import State

#: No term starts with it, while some start with a dot, as `.NET` does.
PREFIX = ":"
SECTIONS = ("Lists", "Evidence", "Decisions", "Sets", "Index", "Shell")


class ShellError(FusedbError):
    """A line cannot be run as it was typed, or not yet."""


@dataclass(frozen=True)
class Hint:
    """What to type next. A script is not told."""

    message: str


Output = Iterable[RenderableType | Hint]
#: A handler takes the rest of the line, and gives what to show. It prints nothing.
Handler = Callable[["State", str], Output]
Kind = Literal["", "term", "listed", "decided", "variant", "excluded", "set", "method", "table", "command", "export"]


@dataclass(frozen=True)
class Command:
    """An argument in square brackets may be left out. `completes` is the kind of thing that it is."""

    name: str
    argument: str
    summary: str
    details: str
    section: str
    completes: Kind
    handler: Handler

    @property
    def usage(self) -> str:
        return f"{PREFIX}{self.name} {self.argument}".strip()

    def run(self, state: "State", argument: str) -> Output:
        if argument and not self.argument:
            raise ShellError(f"{self.usage} takes nothing after it")
        if not argument and self.argument and not self.argument.startswith("["):
            raise ShellError(f"something is missing; write {self.usage}")
        return self.handler(state, argument)


COMMANDS: dict[str, Command] = {}


def command(usage: str, section: str, completes: Kind = "") -> Callable[[Handler], Handler]:
    """Register a handler. The first line of its docstring is its summary, and the rest is for `:help NAME`."""

    def register(handler: Handler) -> Handler:
        name, _, argument = usage.partition(" ")
        summary, _, details = (handler.__doc__ or "").partition("\n")
        COMMANDS[name] = Command(name, argument, summary, " ".join(details.split()), section, completes, handler)
        return handler

    return register


def find(name: str) -> Command:
    """A command by its name, or by any start of it that no other shares."""
    name = name.removeprefix(PREFIX).lower()
    found = [name] if name in COMMANDS else [each for each in COMMANDS if name and each.startswith(name)]
    if len(found) == 1:
        return COMMANDS[found[0]]
    close = " or ".join(PREFIX + each for each in found or get_close_matches(name, COMMANDS, 1))
    raise ShellError(f"no command {PREFIX}{name}; " + (f"did you mean {close}?" if close else ":help lists them"))


def unquoted(argument: str) -> str:
    return argument[1:-1] if len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "\"'" else argument


def number(text: str, what: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise ShellError(f'{what} is a number from 1, not "{text}"')
    return int(text)
