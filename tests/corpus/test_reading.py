"""Documents as people save them, through the step that reads them."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
import sys
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from lexshift.corpus.document import Document
from lexshift.corpus.formats import entries
from lexshift.corpus.readers import collection
from lexshift.errors import InputError
from lexshift.steps.corpus import plan
from lexshift.store.corpus import StoredCorpus, read_plan
from lexshift.store.files import read_json
from lexshift.store.tables import read_table, write_table

ROWS = [
    ("a", 1901, "news", 'The café was "closed", they said.\nNobody; came back to the old house.'),
    ("b", 1901, "essay", "We don’t know what the déjà vu of the nation means."),
    ("c", 1912, "news", '"Null" and nan are words. It is true that none of them is missing.'),
]
FRAME = pd.DataFrame(ROWS, columns=["doc_id", "year", "genre", "text"])
CSV = FRAME.to_csv(index=False)
CLEAN = {
    1901: [
        "the café was closed they said",
        "nobody came back to the old house",
        "we don't know what the déjà vu of the nation means",
    ],
    1912: ["null and nan are words", "it is true that none of them is missing"],
}


def saved(method, **options):
    file = io.BytesIO()
    getattr(FRAME, method)(file, index=False, **options)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_password(archive):
    at = archive.index(b"PK\1\2") + 8  # the flags of the first member
    return archive[:at] + b"\1" + archive[at + 1 :]


def zstandard(text):
    file = io.BytesIO()
    with xopen(file, "wb", threads=0, format="zst") as packed:
        packed.write(text.encode())
    return file.getvalue()


TEXTS = {f"{name}_{year}.txt": text for name, year, _, text in ROWS}
FORMS = {
    "csv": {"t.csv": CSV},
    "windows": {"T.CSV": CSV.replace("\n", "\r\n").encode("cp1252")},
    "bom and semicolons": {"t.csv": saved("to_csv", sep=";", encoding="utf-8-sig")},
    "excel unicode text": {"t.txt": saved("to_csv", sep="\t", encoding="utf-16")},
    "title and empty rows": {"t.csv": 'Our "corpus", v2\n\n,,,\n' + CSV + ",,,\n\n"},
    "title like a header": {"t.csv": "Full text, by year\n\n" + CSV},
    "repeated header": {"t.csv": FRAME[:1].to_csv() + FRAME[1:2].to_csv() + FRAME[2:].to_csv()},
    "year and date of one event": {
        "t.csv": CSV.replace("year,genre", "Issue Year,Issue Date"),
    },
    "stop list and config": {"t.csv": CSV, "stopwords.csv": "the\n", "study.yaml": "corpus:"},
    "metadata with abstracts": TEXTS
    | {"m.csv": "file,year,abstract\na_1901.txt,1901,no document\n"},
    "zstandard": {"t.csv.zst": zstandard(CSV)},
    "half an emoji in metadata": {
        "t.jsonl": saved("to_json", orient="records", lines=True).replace(b"news", rb"\ud83d")
    },
    "header case": {"t.csv": CSV.replace("doc_id,year,genre,text", "ID, Pub. Year ,Genre,BODY")},
    "dates": {"t.csv": CSV.replace("1901", '"March 4, 1901"').replace("1912", "31/12/1912")},
    "unquoted tsv": {
        "t.tsv": "year\ttext\n" + "".join(f"{r[1]}\t{' '.join(r[3].split())}\n" for r in ROWS)
    },
    "tsv with an empty last column": {
        "t.tsv": FRAME.assign(**{" ": ""}).to_csv(sep="\t", index=False)
    },
    "rows reversed": {"t.csv": FRAME[::-1].to_csv(index=False)},
    "many tables": {"1.csv": FRAME[2:].to_csv(), "x/2.csv": FRAME[:2].to_csv(), "README.md": "Hi"},
    "jsonl": {"t.jsonl": saved("to_json", orient="records", lines=True)},
    "json array": {"t.json": saved("to_json", orient="records", indent=2)},
    "parquet": {"t.parquet": saved("to_parquet")},
    "xlsx": {"t.xlsx": saved("to_excel", startrow=2, startcol=1)},
    "gzip": {"t.csv.gz": gzip.compress(CSV.encode())},
    "bzip2": {"t.csv.bz2": bz2.compress(CSV.encode())},
    "xz": {"t.csv.xz": lzma.compress(CSV.encode())},
    "zipped table": {"t.zip": zipped({"t.csv": CSV, "__MACOSX/._t.csv": "\0"})},
    "texts": TEXTS | {".DS_Store": "\0", ".ipynb_checkpoints/a_1901.txt": "copy", "a.pdf": "x"},
    "zipped texts": {"t.zip": zipped(TEXTS)},
    "year folders": {f"{year}/{name}.TXT": text.encode("utf-16") for name, year, _, text in ROWS},
    "metadata table": {f"texts/{name}.txt": text for name, *_, text in ROWS}
    | {"about.csv": "File;Date\nA.txt;1901\ntexts\\b.txt;1901\nc;1912-01-01\n"},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(read, form):
    assert read(FORMS[form]) == CLEAN


@given(
    st.lists(st.text('ab ,;\t|"\n\ré', min_size=1).map("x{}x".format), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, texts, separator, quoting):
    path = tmp_path_factory.mktemp("csv") / "t.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [("year", "text"), *((1900, text) for text in texts)]
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    found = [item for item in collection.read(str(path)) if isinstance(item, Document)]
    assert [item.text.split() for item in found] == [text.split() for text in texts]


BIG = gzip.compress((CSV + CSV.partition("\n")[2] * 500).encode())
FAULTS = {
    "no text column": ({"t.csv": "year,words\n1901,a b\n"}, r"t.csv has no text.*columns.text"),
    "no date column": ({"t.csv": "id,text\n1,a b\n"}, r"t.csv has no date column.*id, text"),
    "two text columns": ({"t.csv": "year,body,speech\n1901,a,b\n"}, "several.*body, speech"),
    "two-digit years": ({"t.csv": CSV.replace(",19", ",")}, r"t.csv, line 2: '01' is ambiguous"),
    "empty texts": ({"t.csv": CSV + "d,1901,,\ne,1901,,12\n"}, "2 of 5 .* empty.*t.csv, line 6"),
    "undated files": ({"a.txt": "one", "b.txt": "two"}, r"a.txt: there is no year"),
    "unquoted comma": ({"t.csv": "year,text\n1901,a, b\n"}, "t.csv, line 2 has 3 cells"),
    "cut inside quotes": ({"t.csv": CSV[:-20]}, "t.csv, line 5 has a stray or unclosed"),
    "cut json": ({"t.jsonl": '{"year": 1901, "text": "a"}\n{"ye'}, "t.jsonl, line 2 is not valid"),
    "nested json": ({"t.json": "[" * 100_000}, "t.json is not valid JSON"),
    "cut gzip": ({"t.csv.gz": BIG[:-30]}, "t.csv.gz may be cut short"),
    "corrupt gzip": ({"t.csv.gz": BIG[:-6] + b"\0\0" + BIG[-4:]}, "t.csv.gz may be cut short"),
    "cut xz": ({"t.csv.xz": lzma.compress(CSV.encode())[:-9]}, "t.csv.xz may be cut short"),
    "cut bzip2": ({"t.csv.bz2": bz2.compress(CSV.encode())[:-4]}, "t.csv.bz2 may be cut short"),
    "cut zstandard": ({"t.csv.zst": zstandard(CSV)[:-4]}, "t.csv.zst may be cut short"),
    "cut tsv": ({"t.tsv": saved("to_csv", sep="\t")[:-20]}, "t.tsv, line 5 has a stray"),
    "password": ({"t.zip": with_password(zipped({"t.csv": CSV}))}, "t.zip needs a password"),
    "empty table": ({"a.csv": CSV, "b.jsonl": "\n"}, "b.jsonl is empty"),
    "one name twice": ({"t.csv": "year,Text,text\n1901,a,b\n"}, "one column called `text`"),
    "dates of two events": (
        {"t.csv": "birth year,issue date,text\n1850,1901,a\n"},
        "several.*birth_year, issue_date",
    ),
    "cut zip": ({"t.zip": zipped(TEXTS)[:-30]}, "t.zip may be cut short"),
    "cut parquet": ({"t.parquet": saved("to_parquet")[:-30]}, "t.parquet may be cut short"),
    "cut xlsx": ({"t.xlsx": saved("to_excel")[:-30]}, "t.xlsx may be cut short"),
    "not text": (TEXTS | {"z_1901.txt": bytes(range(256))}, "z_1901.txt is not.*corpus.encoding"),
    "no documents": ({"a.pdf": "x", "b.pdf": "y"}, "holds no documents.*pdf files are not read"),
    "missing files": (
        TEXTS | {"m.csv": "file,year\nx,1901\ny,1901"},
        "m.csv, line 2.*no text file",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named(read, fault):
    files, message = FAULTS[fault]
    with pytest.raises(InputError, match=message):
        read(files)


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere does not exist"):
        list(collection.read(str(tmp_path / "nowhere")))


def test_a_stated_encoding_is_held_to(read):
    with pytest.raises(InputError, match=r"T.CSV is not utf-8.*corpus.encoding"):
        read(FORMS["windows"], encoding="utf-8")


@pytest.mark.parametrize("form", ["csv", "texts"])
def test_a_document_past_the_limit_is_refused(read, monkeypatch, form):
    monkeypatch.setattr(entries, "MAX_CHARACTERS", 60)
    with pytest.raises(InputError, match=r"(csv, line \d,|txt) is over the limit"):
        read(FORMS[form])


def test_a_few_unusable_rows_are_listed(read, tmp_path):
    assert read({"t.csv": CSV + "d,n.d.,news,words\n"}) == CLEAN
    [(kind, place, _)] = read_json(StoredCorpus(tmp_path / "corpus").left_out_file)
    assert (kind, place[-13:]) == ("undated", "t.csv, line 6")


def test_unquoted_tsv_rows_may_omit_their_last_cells(read):
    table = 'year\ttext\tnote\n1901\t"Yes" he said\n1901\tno\n1912\tmaybe\tchecked\n'
    assert sum(map(len, read({"t.tsv": table}).values())) == 3


def test_a_sheet_without_a_header_is_listed(read, tmp_path):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        FRAME.set_axis(list("abcd"), axis=1).to_excel(book, sheet_name="More")
        FRAME.to_excel(book, sheet_name="Texts")
    assert read({"t.xlsx": file.getvalue()}) == CLEAN
    [(_, place, _)] = read_json(StoredCorpus(tmp_path / "corpus").left_out_file)
    assert place.endswith("t.xlsx, sheet More")


def test_a_metadata_table_needs_no_dates(read):
    files = TEXTS | {"m.csv": "Our files, v2\nfile,genre\na_1901,news\nb_1901,essay\n"}
    assert read(files, where={"genre": ["essay"]}) == {1901: CLEAN[1901][2:]}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_file_names_need_not_be_utf8(read):
    files = {os.fsdecode(b"caf\xe9_") + name: text for name, text in TEXTS.items()}
    assert read(files | {os.fsdecode(b"caf\xe9.pdf"): "x"}) == CLEAN


def test_named_columns(read):
    files = {"t.csv": CSV.replace("year,genre,text", "Erschienen,text,Der Wortlaut")}
    assert read(files, columns={"text": "der wortlaut", "date": "Erschienen"}) == CLEAN


def test_a_filter_on_metadata(read):
    assert read({"t.csv": CSV}, where={"Genre": ["Essay"]}) == {1901: CLEAN[1901][2:]}
    with pytest.raises(InputError, match=r"corpus.where.*genre: essay, news"):
        read({"t.csv": CSV}, where={"genre": ["poem"]})


def test_stop_words_from_the_library_or_a_file(read, tmp_path):
    assert read({"t.csv": CSV}, stop_words=True)[1901][0] == "café closed"
    (tmp_path / "stop.txt").write_text("The  # an article\r\nCAFÉ\r\n")
    assert (
        read({"t.csv": CSV}, stop_words=str(tmp_path / "stop.txt"))[1901][0]
        == "was closed they said"
    )


def test_tokenised_text_keeps_its_tokens_and_gives_the_periods(read, tmp_path):
    lines = "The plane_nn , flew 2 x-ray\n" * 30
    files = {"1810-1860.txt": lines, "1960-2010/part.txt.gz": gzip.compress(lines.encode())}
    assert read(files, repeats="keep") == dict.fromkeys(
        [1810, 1960], ["the plane_nn flew x-ray"] * 30
    )
    plan.run(None, StoredCorpus(tmp_path / "corpus"), tmp_path / "plan.json")
    assert read_plan(tmp_path / "plan.json").periods == [(1810, 1860), (1960, 2010)]


def test_chinese_is_segmented_unless_the_language_says_otherwise(read):
    files = {"t.jsonl": json.dumps({"year": 1990, "text": "我们要发\n展经济。提高生活水平！"})}
    assert read(files) == read(files, "zh") == {1990: ["我们 要 发展 经济", "提高 生活 水平"]}
    with pytest.raises(InputError, match=r"`corpus\.language` is `en`"):
        read(files, "en")


def test_turkish_has_its_own_lower_case(read):
    assert read({"t.csv": "year,text\n1990,IŞIK İstanbul"}, "tr") == {1990: ["ışık istanbul"]}


def test_words_stay_text_in_csv_files(tmp_path):
    table = pd.DataFrame({"word": ["nan", "null", "true", "=1+1", "'=x", "-ly"], "beta": -1.5})
    write_table(tmp_path / "t.csv", table)
    assert "\n'=1+1,-1.5\n" in (tmp_path / "t.csv").read_text()
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.csv"), table)
