"""Folders that hold more than one kind of file."""

import pytest

from corpus.documents import documents_in
from lexshift.errors import InputError

WEATHER = ["rain", "snow", "hail", "mist", "wind", "frost", "cloud", "sleet"]
TEXTS = {f"{word}_1901.txt": f"Some {word} came" for word in WEATHER}
CLEAN = {1901: [f"some {word} came" for word in sorted(WEATHER)]}


@pytest.mark.parametrize(
    ("suffix", "content", "named"),
    [
        ("pdf", "x", r"\.pdf files are not read"),
        ("dat", "x", r"\.dat files are not read"),
        ("xml", "<a><b>Words</b></a>", "corpus.columns.text"),
    ],
)
def test_many_files_that_are_not_read_stop_the_run(read, suffix, content, named):
    with pytest.raises(InputError, match=f"32 of 40 .*{named}"):
        read(TEXTS | {f"lost{number}_1912.{suffix}": content for number in range(32)})


def test_files_that_a_table_lists_are_not_strays(read):
    files = TEXTS | {"a.pdf": "x", "b.pdf": "x", "m.csv": "file,year\na.pdf,1912\nb.pdf,1912\n"}
    with pytest.raises(InputError, match=r"2 of 10 .*\.pdf files are not read"):
        read(files)


@pytest.mark.parametrize(
    "others",
    [
        {"paper_2020.pdf": "x", "codebook.pdf": "x", "cover.png": "x", "README.html": "<p>Hello"},
        {f"scans/{name[:-4]}.pdf": "x" for name in TEXTS},
        {f"scans/page{number}_1901.jpg": "x" for number in range(30)},
        {f"{name[:-4]}.xml": "<about><pages>3</pages></about>" for name in TEXTS},
        {f"meta/{name[:-4]}.xml": "<about><pages>3</pages></about>" for name in TEXTS},
        {f"html/{name[:-4]}.html": "<p>Another form" for name in TEXTS},
        {"index.html": "<p>Welcome", "files.xml": "<files/>", "notes.docx": "x", "old.xml": "<a>"},
    ],
)
def test_what_lies_beside_a_corpus_does_not_stop_it(read, others):
    assert read(TEXTS | others) == CLEAN


def test_one_form_of_each_text_is_read():
    files = {
        "a_1901.txt": "u7\tRain fell",
        "a_1901.xml": "<text>Rain fell</text>",
        "a_1901.vert": "Rain\train\tNOUN\nfell\tfall\tVERB\n",
        "a_1901-meta.tsv": "Text_ID\tID\tDate\na_1901\tu7\t1901\na_1901\tu8\t1901\n",
    }
    (found,) = documents_in(files)
    assert found.place.endswith("a_1901.vert, line 1")


@pytest.mark.parametrize(
    "table",
    [
        "Shelf mark,year\na.txt,1901\nb.txt,1912\n",
        "name,Novel,year\nHardy,a,1901\nHardy,b,1912\n",
        "year,source,abstract\n1901,texts/a.txt,Wet\n1912,texts/b.txt,Cold\n",
    ],
)
def test_a_key_column_is_found_by_its_values(read, table):
    files = {"texts/a.txt": "Rain fell", "texts/b.txt": "Snow lay", "m.csv": table}
    assert read(files) == {1901: ["rain fell"], 1912: ["snow lay"]}


def test_a_key_column_may_be_named(read):
    files = {
        "a.txt": "Rain fell",
        "b.txt": "Snow lay",
        "m.csv": "file,own,year\nb,a,1901\na,b,1912",
    }
    assert read(files, columns={"file": "own"}) == {1901: ["rain fell"], 1912: ["snow lay"]}


def test_a_table_outranks_a_files_own_date_unless_it_has_none(read):
    files = {
        "a.xml": '<text year="2020">Rain fell</text>',
        "b.xml": '<text year="1912">Snow lay</text>',
        "m.csv": "file,year\na,1901\nb,NA\n",
    }
    assert read(files) == {1901: ["rain fell"], 1912: ["snow lay"]}
