"""What was probably meant by a line that was read as a seed, and is no term."""

import re

from fusedb.shell.registry import COMMANDS, PREFIX
from fusedb.shell.state import State
from fusedb.terminal.seeds import seed_row

#: Other shells start their commands with these.
_OTHER_PREFIXES = ".\\/"
_NUMBERS = re.compile(r"\d{1,3}(?:[ ,-]+\d{1,3})*")
_OTHER_SEPARATORS = re.compile(r" *; *| +(?:and|or|[&+|]) +")


def advice(state: State, line: str) -> str | None:
    command = line.lstrip(_OTHER_PREFIXES)
    name = command.partition(" ")[0].lower()
    if name in COMMANDS or (command != line and name == "q"):
        return f"a command starts with a colon, as in {PREFIX}{command}"
    if state.listing and _NUMBERS.fullmatch(line):
        return f"to take terms by number, write :accept {line}" if state.listed else "to choose a list, write :pick N"
    for parts in (line.split(","), _OTHER_SEPARATORS.split(line), line.split()):
        seeds = [part.strip(" '‘’“”") for part in parts]
        if len(seeds) > 1 and all(seed.ids for seed in state.index.glossary.find(seeds)):
            return f"for several seeds, write {seed_row(seeds)}"
    return None
