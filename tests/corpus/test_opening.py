"""Encodings, archives, pipes and tables, as they are published."""

import gzip
import io
import json
import os
import random
import subprocess
import sys
import tarfile
import zipfile
from compression import zstd

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st
from xopen import xopen

from lexshift.corpus.document import Document, Note
from lexshift.corpus.formats import plain_text
from lexshift.corpus.formats.entries import entries_in
from lexshift.corpus.opening import archives
from lexshift.corpus.readers import collection
from lexshift.errors import InputError
from lexshift.store import document_writer


@pytest.fixture
def found_in(tmp_path):
    """Write one file, and give the year and text of each document, and the notes."""

    def run(name, content, **reading):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        found = list(collection.read(str(tmp_path / name), **reading))
        documents = [(item.year, item.text) for item in found if isinstance(item, Document)]
        return documents, " ".join(item.text for item in found if isinstance(item, Note))

    return run


IN_ISO_8859 = {
    2: "Včeraj zvečer smo šli čez reko in opazovali žene. Državni zbor je sprejel zakon o šolstvu.",
    4: "Vakar vakarā mēs gājām pāri upei. Saeima pieņēma likumu par izglītību un skolēnu tiesībām.",
    5: "Вчера вечером мы перешли через реку. Дума приняла закон об образовании и правах учеников.",
    6: "عبرنا النهر مساء أمس. أقر المجلس قانون التعليم الذي يحدد حقوق الطلاب والمعلمين.",
}


@pytest.mark.parametrize("part", IN_ISO_8859)
def test_the_parts_of_iso_8859_are_told_apart(found_in, part):
    table = f"year,text\n1901,{IN_ISO_8859[part]}\n"
    documents, notes = found_in("t.csv", table.encode(f"iso8859-{part}"))
    assert documents == [(1901, IN_ISO_8859[part])]
    assert f"8859-{part}" in notes


def test_a_weak_guess_is_an_error(found_in):
    noise = bytes(random.Random(0).choices(range(160, 256), k=300))
    with pytest.raises(InputError, match=r"t.csv is not text in any.*corpus\.encoding"):
        found_in("t.csv", b"year,text\n1901," + noise)


@pytest.mark.parametrize("text", [*IN_ISO_8859.values(), "One café"])
@pytest.mark.parametrize("rows", [1, 20_000])
def test_one_bad_byte_in_utf8_is_named_by_its_line(found_in, text, rows):
    table = ("year,text\n" + f"1901,{text}\n" * rows).encode() + b"1902,bad \xff byte\n1903,end\n"
    with pytest.raises(InputError, match=f"t.csv is not utf-8 in line {rows + 2}"):
        found_in("t.csv", table)


def tarred(files, packing=None):
    plain, packed = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    if not packing:
        return plain.getvalue()
    with xopen(packed, "wb", threads=0, format=packing) as file:
        file.write(plain.getvalue())
    return packed.getvalue()


TEXTS = {"./b_1912.txt": b"The later one.", "./a_1901.txt.gz": gzip.compress(b"An early text.")}
PACKINGS = {"tar": None, "tgz": "gz", "TAR.GZ": None, "Tar": "gz"} | {
    f"tar.{packing}": packing for packing in ("gz", "bz2", "xz", "zst")
}


@pytest.mark.parametrize("suffix", PACKINGS)
def test_a_tar_archive_counts_as_a_folder(found_in, suffix):
    documents, _ = found_in(
        f"t.{suffix}", tarred(TEXTS | {"._b_1912.txt": b"\0"}, PACKINGS[suffix])
    )
    assert documents == [(1901, "An early text."), (1912, "The later one.")]


def test_an_archive_in_a_folder_lends_its_name(tmp_path):
    (tmp_path / "1950.tar.gz").write_bytes(tarred({"a.txt": b"One."}, "gz"))
    assert [entry.name for entry in entries_in(tmp_path, None)] == ["1950/a.txt"]


def test_names_and_links_do_not_lead_out_of_an_archive(found_in, tmp_path):
    (tmp_path / "outside").write_text("Not for the study.")
    files = {"../up_1901.txt": b"Up.", f"{tmp_path}/x_1902.txt": b"Root."}
    documents, _ = found_in("t.tar", tarred(files | {"l_1903.txt": str(tmp_path / "outside")}))
    assert sorted(documents) == [(1901, "Up."), (1902, "Root.")]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["outside", "t.tar"]


def test_a_compressed_tar_is_unpacked_only_once(tmp_path):
    (tmp_path / "t.tgz").write_bytes(tarred(TEXTS, "gz"))
    entries = entries_in(tmp_path / "t.tgz", None)
    (tmp_path / "t.tgz").write_bytes(b"")
    assert [entry.head(3) for entry in entries * 2] == [b"An ", b"The"] * 2


@seed(0)
@given(
    st.dictionaries(st.text("abé", min_size=1, max_size=120), st.binary(max_size=1500)),
    st.integers(0, 9000),
)
def test_a_tar_gives_its_files_or_is_known_to_be_cut(tmp_path_factory, files, length):
    path = tmp_path_factory.mktemp("tar") / "t.tar"
    for content in (whole := tarred(files), whole[:length]):
        path.write_bytes(content)
        try:
            entries = entries_in(path, None)
        except InputError:
            assert content != whole
        else:
            assert [(entry.name, entry.head()) for entry in entries] == sorted(files.items())


TAR_FAULTS = {
    "cut": (tarred(TEXTS, "gz")[:-20], "may be cut short"),
    "cut between files": (tarred(TEXTS)[:1024], "may be cut short"),
    "no archive": (b"<html>Not found</html>", "may be cut short"),
    "endless name": (tarred({"a" * 200_000: b""}), "a header is over the limit"),
    "too many": (tarred(dict.fromkeys("abcd", b""), "gz"), "more than the limit of 3 files"),
    "too large": (tarred({"a": bytes(3_000_000)}, "xz"), "limit of 50 times its size"),
}


@pytest.mark.parametrize("fault", TAR_FAULTS)
def test_a_faulty_tar_is_named(found_in, monkeypatch, fault):
    monkeypatch.setattr(archives, "MAX_MEMBERS", 3)
    monkeypatch.setattr(archives, "ALWAYS_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(InputError, match=f"t.tar .*{TAR_FAULTS[fault][1]}"):
        found_in("t.tar", TAR_FAULTS[fault][0])


def test_a_zip_or_a_compressed_table_may_not_expand_without_limit(found_in, monkeypatch):
    monkeypatch.setattr(archives, "ALWAYS_UNPACKED_BYTES", 100_000)
    table, file = "year,text\n" + "1901,a b c\n" * 100_000, io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("t.csv", table)
    for name, content in (("t.zip", file.getvalue()), ("t.csv.gz", gzip.compress(table.encode()))):
        with pytest.raises(InputError, match=f"{name} unpacks to more than the limit"):
            found_in(name, content)


def test_parts_of_tokenised_text_are_bounded_in_characters(tmp_path, monkeypatch):
    monkeypatch.setattr(plain_text, "CHARACTERS_IN_PART", 100)
    text = "".join(
        " ".join(f"w{n}" for n in range(length)) + "\n" for length in (3, 500, 9, 20, 20)
    )
    (tmp_path / "1901.txt").write_text(text)
    [entry] = entries_in(tmp_path, None)
    parts = [part.text for part in plain_text.with_text(entry, Document("d", 1901, ""), True)]
    assert max(map(len, parts)) <= 100
    assert "".join(parts) == text
    assert [token for part in parts for token in part.split()] == text.split()


def test_a_year_too_large_for_memory_is_no_bare_error(read, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(document_writer, "content_order", exhausted)
    with pytest.raises(InputError, match=r"One year of `corpus\.path`.*more memory"):
        read({"t.csv": "year,text\n1901,Far too many words\n"})


@pytest.mark.parametrize("time", [1338508800, "1338508800"])
def test_a_reddit_dump_is_known_by_its_content(found_in, time):
    comment = {"author_flair_text": None, "body": "Yes, this.", "created_utc": time, "id": "c4u"}
    # Pushshift packed its dumps as streams with a window of 2 GB, which zstd refuses by default.
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    dump = packer.compress(json.dumps(comment | {"created": time}).encode()) + packer.flush()
    assert found_in("RC_2012-06.zst", dump)[0] == [(2012, "Yes, this.")]


@pytest.mark.parametrize(
    "header", ["year,texts", "release-date,text", "releaseDate,articleText", "Dates,Speeches"]
)
def test_less_usual_names_of_columns(found_in, header):
    assert found_in("t.csv", f"{header}\n1901-03-04,Some words\n")[0] == [(1901, "Some words")]


STRAY = 'year,text\n1900,First\n1901,"He began\n1902,In between\n1903,and ended"\n'


@pytest.mark.parametrize("separator", ",;")
def test_stray_quotation_marks_do_not_merge_the_rows_of_an_unquoted_table(found_in, separator):
    documents, notes = found_in("t.csv", STRAY.replace(",", separator))
    assert documents[1:] == [(1901, '"He began'), (1902, "In between"), (1903, 'and ended"')]
    assert "t.csv, line 3" in notes


def test_in_a_quoted_table_they_are_noted(found_in):
    documents, notes = found_in("t.csv", STRAY + '1904,"Well, well"\n')
    assert [year for year, _ in documents] == [1900, 1901, 1904]
    assert "look like rows (first at t.csv, line 3)" in notes


def test_a_cell_of_several_lines_is_no_stray(found_in):
    assert found_in("t.csv", 'year,text\n1901,"One\ntwo, three"\n') == (
        [(1901, "One\ntwo, three")],
        "",
    )


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_called_a_pipe_and_not_opened(tmp_path):
    os.mkfifo(tmp_path / "t.csv")
    command = [sys.executable, "-c", "from lexshift.cli import main; main()", "run", "t.csv", "-n"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)
    assert done.returncode
    assert "t.csv is a pipe" in done.stdout + done.stderr
    for path in (tmp_path, tmp_path / "t.csv"):
        with pytest.raises(InputError, match=r"t\.csv is a pipe"):
            list(collection.read(str(path)))
