"""Take the picture of the workbench that the README shows. It needs chromium on PATH.

python -m tests.benchmarks.web_screenshot INDEX [--seed mercury] [--out docs/images/workbench.png]
"""

import argparse
import tempfile
from pathlib import Path

from tests.web.driving import chromium, serving

PICTURE = Path(__file__).parents[2] / "docs/images/workbench.png"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("index", type=Path)
    parser.add_argument("--seed", default="mercury")
    parser.add_argument("--accept", type=int, default=5, help="how many terms of the first list to accept")
    parser.add_argument("--out", type=Path, default=PICTURE)
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(given.index, "--sets-dir", folder) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1440, "height": 900}, device_scale_factor=1.5)
        page.goto(server.link)
        page.get_by_label("Filter the terms").fill(given.seed[:4])
        page.get_by_label("Add a seed").fill(given.seed)
        page.keyboard.press("Enter")
        page.wait_for_selector(".dot")
        for key in ("ArrowDown", *"a" * given.accept):
            page.keyboard.press(key)
        page.wait_for_selector(".status.good")
        page.wait_for_selector(".details:has(.snippets):not(:has(.skeleton))")
        page.screenshot(path=given.out)
    print(given.out)


if __name__ == "__main__":
    main()
