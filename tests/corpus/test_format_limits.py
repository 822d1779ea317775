"""Input past the stated limits is refused in little memory, and nothing outside a file is read."""

import gzip
import subprocess
import sys
import zipfile

import pytest

from corpus.documents import documents_in
from lexshift.errors import InputError

LAUGHS = "".join(f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">' for n in range(1, 10))
# A file's name, how it starts, and what follows how many thousand times.
EXCESSES = {
    "nesting": ("a.xml", "<text>", "<b>", 100),
    "entities": ("a.xml", f'<!DOCTYPE text [<!ENTITY a0 "laugh">{LAUGHS}]><text>', "&a9;", 1),
    "one run of text": ("a.xml", "<text>", "word " * 200, 500),
    "one work": ("a.xml", "<TEI><text><body>", f"<p>{'word ' * 200}</p>", 500),
    "elements": ("a.xml", "<TEI><text><body>", '<w a="" b="" c="" d=""/>' * 20, 500),
    "an endless tag": ("a.xml", '<text a="', "word " * 200, 500),
    "an endless comment": ("a.xml", "<text><!--", "word " * 200, 500),
    "nesting in a page": ("a.html", "", "<div>", 100),
    "elements in a page": ("a.html", "", "<br>" * 100, 500),
    "a page": ("a.html", "", "word " * 200, 500),
    "a Word document": ("a.docx", "<document>", f"<p><r><t>{'word ' * 200}</t></r></p>", 100),
    "a sentence": ("a.conllu", "", "1\ta\ta\tX\t_\t_\t_\t_\t_\t_\n", 500),
    "a line": ("a.vrt", "", "a\t" * 10, 500),
}
READ_UNDER_A_CAP = """
import resource, sys
from lexshift.corpus.readers import collection
from lexshift.errors import InputError
import psutil
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 1_500_000_000, -1))
try:
    list(collection.read(sys.argv[1]))
except InputError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
@pytest.mark.parametrize("excess", EXCESSES)
def test_input_past_a_limit_is_refused(tmp_path, excess):
    name, start, repeated, thousands = EXCESSES[excess]
    piece = repeated.encode() * 1000
    if name.endswith("docx"):
        file = tmp_path / name
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("word/document.xml", start.encode() + piece * thousands)
    else:
        file = tmp_path / f"{name}.gz"
        file.write_bytes(gzip.compress(start.encode()) + gzip.compress(piece) * thousands)
    command = [sys.executable, "-c", READ_UNDER_A_CAP, file]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert name in done.stdout, done.stderr
    assert "limit" in done.stdout.replace(str(tmp_path), "")


def test_structures_in_vertical_text_nest_within_a_limit():
    with pytest.raises(InputError, match="limit of 256 levels"):
        documents_in({"a.vrt": "".join(f'<a{n} year="1901">\n' for n in range(300))})


def test_no_outside_file_is_read(tmp_path):
    outside = tmp_path / "outside.dtd"
    outside.write_text('<!ENTITY word "leaked">')
    (tmp_path / "outside.txt").write_text("leaked")
    for doctype in (
        f'[<!ENTITY word SYSTEM "{(tmp_path / "outside.txt").as_uri()}">]',
        f'SYSTEM "{outside.as_uri()}"',
        f'[<!ENTITY % all SYSTEM "{outside.as_uri()}"> %all;]',
    ):
        with pytest.raises(InputError, match="never fetched"):
            documents_in({"a_1901.xml": f"<!DOCTYPE text {doctype}><text>A &word;</text>"})


@pytest.mark.parametrize(
    "doctype", ['SYSTEM "absent.dtd" [{}]', '[<!ENTITY % all SYSTEM "absent.dtd"> %all; {}]']
)
def test_a_file_needs_no_dtd_for_its_own_entities_and_the_usual_ones(doctype):
    doctype = doctype.format('<!ENTITY own "rain">')
    (found,) = documents_in({"a_1901.xml": f"<!DOCTYPE text {doctype}><text>&own;&mdash;</text>"})
    assert found.text == "rain—"
