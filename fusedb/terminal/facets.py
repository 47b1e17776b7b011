"""Facets side by side, as many in a row as fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from fusedb.results import Expansion, Facet
from fusedb.terminal.tables import text

COLOURS = ("cyan", "magenta", "green", "yellow", "blue")
#: The widths of a facet's column. A term that is longer than the widest folds.
NARROWEST, COMFORTABLE, WIDEST, GAP = 24, 32, 46, 3
CONTEXTS = 3
#: The sign and the style of a decision. The signs tell them apart without colour.
MARKS = {"": ("", ""), "accepted": ("+", "green"), "rejected": ("x", "red strike")}


@dataclass(frozen=True)
class Facets:
    """Facets are numbered from `first`. Terms before `start` are left out. `decision` gives a key of `MARKS`."""

    facets: Sequence[Facet]
    first: int | None = 1
    start: int = 0
    contexts: bool = True
    decision: Callable[[str], str] = lambda term: ""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = self._widths(options.max_width)
        for start in range(0, len(self.facets), len(widths)):
            places = range(start, min(start + len(widths), len(self.facets)))
            grid = Table.grid(padding=(0, GAP, 0, 0))
            for width in widths[: len(places)]:
                grid.add_column(width=width)
            grid.add_row(*map(self._column, places))
            if start:
                yield Text()
            yield grid

    def _widths(self, screen: int) -> list[int]:
        """The columns, for as few rows as there is room for. They are equal if that leaves each wide enough."""
        needs = list(map(self._width, self.facets))
        for rows in range(1, len(needs) + 1):
            across = -(-len(needs) // rows)
            least = [max(needs[column::across]) for column in range(across)]
            if sum(least) + GAP * (across - 1) <= screen:
                break
        wished = max(*least, COMFORTABLE, *(text(facet.label).cell_len + 5 for facet in self.facets))
        equal = min(wished, WIDEST, (screen + GAP) // across - GAP)
        return [equal] * across if equal >= max(least) or across == 1 else least

    def _width(self, facet: Facet) -> int:
        """Room for a rank, a sign, the longest term and a score."""
        longest = max((text(entry.term).cell_len for entry in facet.terms[self.start :]), default=0)
        return min(max(NARROWEST, longest + len(str(len(facet.terms))) + 7), WIDEST * 4 // 5)

    def _column(self, place: int) -> Group:
        facet, number = self.facets[place], place + (self.first or 1)
        colour = COLOURS[(number - 1) % len(COLOURS)]
        title = text(facet.label if self.first is None else f"[{number}] {facet.label}", f"bold {colour}")
        terms = Table.grid(padding=(0, 1, 0, 0), expand=True)
        terms.add_column(justify="right", style="dim", no_wrap=True)
        terms.add_column(ratio=1, overflow="fold")
        terms.add_column(justify="right", style="dim", no_wrap=True)
        for rank, entry in enumerate(facet.terms[self.start :], self.start + 1):
            sign, style = MARKS[self.decision(entry.term)]
            terms.add_row(f"{sign}{rank}", text(entry.term, style), f"{entry.score:.2f}")
        contexts = [text(context, "dim italic") for context in facet.contexts[: CONTEXTS * self.contexts]]
        for line in (title, *contexts):
            line.no_wrap, line.overflow = True, "ellipsis"
        divider = Rule(text("seen in", "dim"), align="left", style="dim")
        return Group(title, Rule(style=colour), terms, *[divider] * bool(contexts), *contexts)


def expansion(result: Expansion) -> RenderableType:
    return Facets(result.facets) if result.facets else text(result.reason or "")
