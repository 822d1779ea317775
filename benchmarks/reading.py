"""How reading scales: with the size of a corpus, and with its number of files.

uv run python benchmarks/reading.py CORPUS

CORPUS is a table or a folder of tables.
"""

import csv
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lexshift.corpus.document import Document
from lexshift.corpus.listing import visible_files
from lexshift.corpus.readers import collection
from metering import metered_python

COPIES = 10
SMALL_FILES = 50_000
SMALL_FILE_CHARACTERS = 1000
SNAKEFILE = Path(__file__).resolve().parents[1] / "Snakefile"
READ = """
import sys, pathlib
from lexshift.corpus.readers import collection
from lexshift.steps.corpus.read_documents import run
run(collection, {"path": sys.argv[1]}, pathlib.Path(sys.argv[2]))
"""


def measure(*arguments: str | Path) -> str:
    """The CPU time and peak memory of a Python process of its own."""
    cost = metered_python(*arguments)
    return f"{cost.seconds:6.1f} s CPU {cost.peak_bytes / 2**20:6.0f} MiB"


def reading(corpus: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        return measure("-c", READ, corpus, Path(scratch, "corpus"))


def dry_run(corpus: Path) -> str:
    study = corpus.with_name(f"study-of-{corpus.stem}")
    config = f"corpus={{path: '{corpus}'}}"
    return measure("-m", "snakemake", "-n", "-s", SNAKEFILE, "-d", study, "--config", config)


def linked_copies(corpus: Path, folder: Path) -> Path:
    for copy in range(COPIES):
        for name, file in visible_files(corpus):
            link = folder / str(copy) / name
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(file)
    return folder


def excerpts(corpus: Path) -> Iterator[tuple[int, str]]:
    for item in collection.read(str(corpus)):
        if isinstance(item, Document):
            for start in range(0, len(item.text), SMALL_FILE_CHARACTERS):
                yield item.year, item.text[start : start + SMALL_FILE_CHARACTERS]


def write_small_documents(corpus: Path, table: Path, folder: Path) -> None:
    folder.mkdir()
    with table.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["year", "text"])
        for number, (year, text) in enumerate(islice(excerpts(corpus), SMALL_FILES)):
            rows.writerow([year, text])
            (folder / f"{number:06}_{year}.txt").write_text(text, "utf-8")


def main(corpus: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        table, folder = Path(scratch, "table.csv"), Path(scratch, "files")
        reading(corpus)  # fills the cache of compiled kernels
        print("read once", reading(corpus), sep="\t")
        copies = linked_copies(corpus, Path(scratch, "copies"))
        print(f"read {COPIES} times over", reading(copies), sep="\t")
        write_small_documents(corpus, table, folder)
        for form, path in (("one table", table), (f"{len(visible_files(folder)):,} files", folder)):
            print(f"{form}: first dry run", dry_run(path), sep="\t")
            print(f"{form}: later dry run", dry_run(path), sep="\t")
            print(f"{form}: read", reading(path), sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
