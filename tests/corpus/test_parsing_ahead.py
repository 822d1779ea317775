"""Files that other processes parse give just what one process finds, faults included."""

import shutil
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool

import pytest

from lexshift.corpus.readers import collection, parsing_ahead
from lexshift.engine.code_hash import PACKAGE
from lexshift.errors import InputError
from lexshift.steps.corpus import read_documents
from lexshift.store.files import write_json

CONLLU = "# newdoc id = {0}\n# date = {0}\n1\tTimes\ttime\tNOUN\t_\t_\t0\troot\t_\t_\n\n"


def tei(text):
    return f"<TEI><teiHeader/><text><body><p>{text}</p></body></text></TEI>".encode()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(parsing_ahead, "FEWEST_BYTES", 1)
    monkeypatch.setattr(parsing_ahead, "LOT_BYTES", 300)
    files = {f"{year}.xml": tei(f"The year was {year}.") for year in range(1900, 1920)}
    files |= {f"{year}.conllu": CONLLU.format(year).encode() for year in (1930, 1931)}
    files |= {"1905.txt": b"Another form.", "1940.txt": b"Plain.", "1941.xml": b""}
    files["1942.xml"] = b"<settings><on/></settings>"
    russian = "В старом городе было тихо , и только ветер шумел над широкой рекой ."
    tokens = "".join(f"{word}\n" for word in russian.split()) * 40
    files["1950.vrt"] = f"<text>\n<s>\n{tokens}</s>\n</text>\n".encode("cp1251")
    (folder := tmp_path / "texts").mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.mark.parametrize("archive", [None, "zip", "gztar"])
def test_processes_find_the_same_in_the_same_order(folder, archive, monkeypatch):
    path = shutil.make_archive(folder, archive, folder) if archive else str(folder)
    alone = list(collection.read(path))
    parsed_here, parse = [], parsing_ahead.texts_in
    monkeypatch.setattr(
        parsing_ahead,
        "texts_in",
        lambda entry, named: parsed_here.append(entry.name) or parse(entry, named),
    )
    assert list(collection.read(path, threads=2)) == alone
    assert parsed_here == ["1942.xml"]
    assert any("corpus.encoding" in getattr(item, "text", "") for item in alone)


def test_a_damaged_file_gives_the_same_error(folder):
    (folder / "1910.xml").write_bytes(tei("Cut short")[:-12])
    errors = []
    for threads in (1, 2):
        with pytest.raises(InputError, match=r"1910\.xml") as caught:
            list(collection.read(str(folder), threads=threads))
        errors.append(str(caught.value))
    assert errors[0] == errors[1]


def test_a_killed_worker_stops_the_run_even_at_a_file_that_may_be_a_stray(tmp_path, monkeypatch):
    def killed(*_):
        raise BrokenProcessPool
        yield

    monkeypatch.setattr(parsing_ahead, "FEWEST_BYTES", 1)
    monkeypatch.setattr(parsing_ahead, "in_order", killed)
    (tmp_path / "1900.txt").write_text("Plain.")
    (tmp_path / "1901.xml").write_bytes(tei("Marked up."))
    with pytest.raises(InputError, match=r"killed while parsing .*1901\.xml"):
        list(collection.read(str(tmp_path), threads=2))


def test_a_job_s_workers_store_the_same_bytes_as_it_would(tmp_path):
    (tmp_path / "texts").mkdir()
    padding = b"<!--" + b" " * (parsing_ahead.FEWEST_BYTES // 10) + b"-->"
    for year in range(1900, 1911):
        (tmp_path / "texts" / f"{year}.xml").write_bytes(
            tei(f"It is {'o' * (year - 1899)}.") + padding
        )
    step = {"step": read_documents.__name__, "plugins": {"reader": collection.__name__}}
    write_json(tmp_path / "recipe.json", step | {"settings": {"reading": {"path": "texts"}}})
    stored = []
    for threads in (1, 2):
        launch = [sys.executable, "-P", PACKAGE / "launch.py", "./recipe.json"]
        subprocess.run([*launch, f"threads={threads}", "--out", "out"], cwd=tmp_path, check=True)
        stored.append({file: file.read_bytes() for file in tmp_path.glob("out/**/*.*")})
    assert len(stored[0]) > 11
    assert stored[0] == stored[1]


def test_workers_end_when_their_job_is_killed():
    code = (
        "import os; from lexshift.parallel import processes\n"
        "pool = processes(1); print(pool.submit(os.getpid).result(), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as job:
        assert int(job.stdout.readline()) != job.pid
        job.kill()
        # The pipe closes only once the worker, which shares it, has ended too.
        assert job.communicate(timeout=60)[0] == b""
