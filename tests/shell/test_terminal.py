import csv
import stat

import psutil

from tests.planted import MEMBERS
from tests.screen import Terminal


def test_from_a_seed_to_an_exported_file(planted_path, index, tmp_path):
    facets = index.expand("apple", top=4).facets
    number, fruit = next((n, facet) for n, facet in enumerate(facets, 1) if facet.terms[0].term in MEMBERS["fruit"])
    a, b, _, d = (entry.term for entry in fruit.terms)
    with Terminal(planted_path, tmp_path, "--top", "4", rows=90, NO_COLOR="1") as terminal:
        terminal.ready()
        terminal.enter("apple", ":pick N")
        assert any("[1]" in line and "[2]" in line for line in terminal.text.splitlines())
        terminal.enter(f":pick {number}", ":review goes")
        terminal.enter(":accept 1-2", f"Accepted {a}, {b}.")
        terminal.press(":review\r", "y accept")
        terminal.press("n", f"«{d}»")
        terminal.press("yq", "with 1 rejected")
        terminal.ready()
        terminal.enter(":save my fruit", "my fruit>")
        terminal.press(":expo", "Write the set to a file")
        terminal.enter("\t fruit.csv", "Wrote 4 terms to fruit.csv")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
        assert terminal.leave() == 0
    with (tmp_path / "fruit.csv").open() as file:
        rows = [(row["set"], row["term"]) for row in csv.DictReader(file)]
    assert rows == [("my fruit", term) for term in ("apple", a, b, d)]


def test_sql_errors_and_ctrl_c_leave_the_shell_running_and_history_outlives_it(planted_path, tmp_path):
    with Terminal(planted_path, tmp_path) as terminal:
        terminal.ready()
        terminal.enter("Germny", 'did you mean "Germany"')
        terminal.press("half a line\x03", "half a line")
        terminal.ready()

        process = psutil.Process(terminal.process.pid)
        terminal.press("SELECT sum(hash(range)) FROM range(1000000000000);\r", "0000);")
        before = process.cpu_times().user
        terminal.until(lambda: process.cpu_times().user > before + 0.5)
        terminal.press("\x03", "Stopped.")
        terminal.ready()

        terminal.enter("\x1b[200~:top 3\n:tables terms\x1b[201~", "Its rank by count")
        terminal.press("SELECT 111 *\r", "...>")
        terminal.enter("111 AS square\r", "12321")
        assert terminal.leave() == 0
    assert stat.S_IMODE((tmp_path / "history").stat().st_mode) == 0o600
    with Terminal(planted_path, tmp_path) as terminal:
        terminal.ready()
        terminal.press("\x1b[A", "111 AS square;")
        terminal.enter("", "12321")
