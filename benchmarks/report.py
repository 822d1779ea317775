"""A report's size, and how fast it opens and answers in Chromium.

uv run python benchmarks/report.py results/un-debates/report.html
"""

import shutil
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

# The time from a keystroke to the list's new layout.
TYPING = """(word) => [...word].map((_, at) => {
    const search = document.getElementById("search"), began = performance.now();
    search.value = word.slice(0, at + 1);
    search.dispatchEvent(new Event("input", {bubbles: true}));
    document.body.getBoundingClientRect();
    return performance.now() - began;
})"""


def main(report: Path) -> None:
    print(f"size          {report.stat().st_size / 1e6:6.1f} MB")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        began = time.perf_counter()
        page.goto(report.resolve().as_uri())
        word = page.locator("#list tbody a").first.inner_text()
        print(f"opening       {time.perf_counter() - began:6.2f} s")
        print(f"slowest key   {max(page.evaluate(TYPING, word)):6.0f} ms")
        began = time.perf_counter()
        page.locator("#list tbody a").first.click()
        page.locator("#word blockquote").first.wait_for()
        print(f"a word's page {time.perf_counter() - began:6.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
