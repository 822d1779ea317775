"""CoNLL-U, vertical text and COHA's word-lemma-tag files."""

from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.documents import WORDS, documents_in, saved_forms
from lexshift.corpus.formats.annotated import conllu as conllu_format
from lexshift.corpus.formats.annotated import vertical
from lexshift.errors import InputError

TOKENS = st.tuples(WORDS, WORDS, st.sampled_from(["NOUN", "PROPN", "VERB"]))
SENTENCES = st.lists(st.lists(TOKENS, min_size=1, max_size=4), min_size=1, max_size=3)
DATED = st.lists(st.tuples(st.integers(1000, 2099), SENTENCES), min_size=1, max_size=3)


def tokens_of(document):
    return [
        [(document.text[start:end], lemma, tag) for start, end, lemma, tag in sentence]
        for sentence in document.sentences
    ]


def conllu(*rows):
    """Rows of id, form, lemma, tag and perhaps the last column."""
    cells = ([*row[:4], *"_____", *(row[4:] or "_")] for row in rows)
    return "".join("\t".join(map(str, row)) + "\n" for row in cells) + "\n"


@given(DATED, st.booleans())
def test_conllu_gives_back_its_tokens(documents, has_text):
    written = ""
    for year, sentences in documents:
        written += f"# newdoc\n# meta::dateCollected = 2020\n# meta::dateCreated = {year}\n"
        for sentence in sentences:
            written += f"# text = {'  '.join(form for form, *_ in sentence)}\n" * has_text
            written += conllu(*((number, *token) for number, token in enumerate(sentence, 1)))
    assert [(d.year, tokens_of(d)) for d in documents_in({"a.conllu": written})] == documents


@given(DATED)
def test_vertical_text_gives_back_its_tokens(documents):
    written = "<!-- #vrt positional-attributes: word pos lemma -->\n"
    for year, sentences in documents:
        written += f'<text title="a > b" year="{year}">\n'
        for sentence in sentences:
            lines = (escape(f"{form}\t{tag}\t{lemma}\n") for form, lemma, tag in sentence)
            written += f"<s>\n{''.join(lines)}</s>\n"
        written += "</text>\n"
    assert [(d.year, tokens_of(d)) for d in documents_in({"a.vrt": written})] == documents


@given(st.lists(st.lists(st.text("abcé", min_size=2), min_size=1), min_size=1, max_size=3))
def test_coha_gives_back_its_sentences(sentences):
    lines = ("".join(f"{w}s\t{w}\tnn2\n" for w in words) + ".\t.\ty\n" for words in sentences)
    (found,) = documents_in({"fic_1855_1043.txt": "@@1043\t\t\n" + "".join(lines)})
    assert [[lemma for _, lemma, _ in s[:-1]] for s in tokens_of(found)] == sentences


def test_multiword_tokens_count_as_they_are_written():
    written = conllu(
        ("1-2", "Del", "_", "_"),
        (1, "De", "de", "ADP"),
        (2, "el", "el", "DET"),
        ("3-4", "verlo", "_", "_", "SpaceAfter=No"),
        (3, "ver", "ver", "VERB"),
        (4, "lo", "él", "PRON"),
        ("4.1", "elided", "elide", "VERB"),
        (5, ",", ",", "PUNCT"),
        ("6-7", "Ann's", "_", "_"),
        (6, "Ann", "Ann", "PROPN"),
        (7, "'s", "'s", "PART"),
    )
    (found,) = documents_in({"a_1901.conllu": written})
    assert found.text == "Del verlo, Ann's"
    assert [token[:2] for token in tokens_of(found)[0]] == [
        ("Del", "de"),
        ("ver", "ver"),
        ("lo", "él"),
        (",", ","),
        ("Ann's", "Ann"),
    ]


def test_sentences_with_dates_of_their_own(read):
    rain, snow = conllu((1, "Rain", "rain", "NOUN")), conllu((1, "Snow", "snow", "NOUN"))
    written = f"# year = 1901\n{rain}# year = 1912\n{snow}"
    assert read({"a.conllu": written}) == {1901: ["rain"], 1912: ["snow"]}


def test_a_table_may_date_the_documents_of_a_file_by_their_ids(read):
    rain, snow = conllu((1, "Rain", "rain", "NOUN")), conllu((1, "Snow", "snow", "NOUN"))
    written = f"# newdoc id = wet\n{rain}# newdoc id = cold\n{snow}"
    files = {"a.conllu": written, "m.csv": "id,year\nwet,1901\ncold,1912\n"}
    assert read(files) == {1901: ["rain"], 1912: ["snow"]}


def test_what_is_not_conllu_is_named_with_its_line():
    with pytest.raises(InputError, match=r"a.conllu, line 2, is not CoNLL-U"):
        documents_in({"a.conllu": "# text = Rain\n1 Rain rain NOUN\n"})


ROWS = [("Paris", "Paris", "NP"), ("shines", "shine", "VVZ"), ("nights", "night", "NNS")]


@pytest.mark.parametrize(
    "line",
    [
        "{0}\t{1}\t{2}",
        "{0}\t{2}\t{1}",
        "{0}\t{2}\t{1}-n",
        "{0}\t{2}\t|{1}|",
        "{0}\t{0}\t{1}\t{2}\t-\t1\troot",
        "7\t1234\t{0}\t{1}\t{2}",
    ],
)
@pytest.mark.parametrize("name", ["a_1901.vert", "a_1901.txt"])
def test_columns_are_found_in_any_usual_order(line, name):
    (found,) = documents_in({name: "".join(line.format(*row) + "\n" for row in ROWS)})
    assert tokens_of(found) == [
        [("Paris", "Paris", "PROPN"), ("shines", "shine", ""), ("nights", "night", "")]
    ]


def test_speeches_inherit_from_the_structures_around_them():
    written = """<text date="2017-09-07">\n<note type="head" content="Fish"/>
<speech id="a" speaker_name="Ann &amp; Bob" speaker_birth="1950">\n<p>\n<s>\nWe\ncan\n<g/>\nnot
</s>\n</p>\n<p>\n<date when="1066">\nThen\n</date>\n</p>\n</speech>
<speech id="b" speaker_name="Cy">\nBoats\n<\n</speech>\n</text>"""
    assert [
        (d.id, d.year, d.metadata["speaker"], d.text) for d in documents_in({"f.vert": written})
    ] == [
        ("f#a", 2017, "Ann & Bob", "We cannot\n\nThen"),
        ("f#b", 2017, "Cy", "Boats <"),
    ]


def test_coha_has_gaps_paragraphs_and_zero_bytes(read):
    gap = "@\t\0\tii\n" * 10
    written = f"@@7\t\0\tfo\nRains\train\tnn2\nfalls\tfall\tvvz\n{gap}snows\tsnow\tnn2\n"
    written += "<p>\t\0\tnull\nWinds\twind\tnn2\n"
    assert read({"fic_1855_7.txt": written.replace("\n", "\r\n")}) == {
        1855: ["rains falls", "snows", "winds"]
    }


def test_a_first_column_may_number_the_texts(read):
    rows = [(7, row) for row in ROWS * 2] + [(8, row) for row in ROWS[1:]]
    written = "".join(
        f"{text}\t{n}\t" + "\t".join(row) + "\n" for n, (text, row) in enumerate(rows)
    )
    files = {"wlp.txt": written, "sources.csv": "textID,year\n7,1901\n8,1912\n"}
    assert read(files, columns={"file": "textID"})[1912] == ["shines nights"]


def test_stops_end_sentences_where_nothing_else_does(read):
    assert read({"a_1901.vrt": "Rain\nfell\n.\nSnow\n\n\n"}) == {1901: ["rain fell", "snow"]}


SAID = "Le café était fermé et les élèves déçus mangèrent des crêpes à côté du théâtre"
TAGGED = [(word, word.removesuffix("s"), "NOUN") for word in SAID.split()]
SAMPLES = {
    "a_1901.conllu": conllu(*((number, *token) for number, token in enumerate(TAGGED, 1))),
    "a_1901.vrt": "<text>\n" + "".join("\t".join(token) + "\n" for token in TAGGED) + "</text>\n",
    "fic_1901_7.txt": "".join("\t".join(token) + "\n" for token in TAGGED),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_files_as_people_save_them(sample):
    for how, files in saved_forms(sample, SAMPLES[sample]).items():
        found = [(d.year, d.text, tokens_of(d)) for d in documents_in(files)]
        assert found == [(1901, SAID, [TAGGED])], how
    ansi = {sample: SAMPLES[sample].encode("cp1252")}
    assert documents_in(ansi, encoding="cp1252")[0].text == SAID


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_long_file_comes_in_parts(sample, monkeypatch):
    for module in (conllu_format, vertical):
        monkeypatch.setattr(module, "CHARACTERS_IN_PART", 200)
    found = documents_in({sample: SAMPLES[sample].replace("text>", "s>") * 9})
    assert len({document.id for document in found}) == len(found) > 2
    assert [token for d in found for s in tokens_of(d) for token in s] == TAGGED * 9
