"""TEI, record-shaped XML, HTML and docx."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.documents import WORDS, documents_in, saved_forms
from lexshift.errors import InputError

PARAGRAPHS = st.lists(st.lists(WORDS, min_size=1, max_size=5), min_size=1, max_size=4)
DATED = st.lists(st.tuples(st.integers(1000, 2099), PARAGRAPHS), min_size=1, max_size=4)
FIRST_EDITION = '<bibl type="firstEdition"><date>{}</date></bibl>'


def tei(body, source=FIRST_EDITION.format(1901), profile="", after=""):  # noqa: B008
    return f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
    <titleStmt><title>A Tale</title><author>Hardy</author></titleStmt>
    <publicationStmt><date when="2021-04-09"/></publicationStmt>
    <sourceDesc>{source}</sourceDesc></fileDesc><profileDesc>{profile}</profileDesc></teiHeader>
    <text><front><p>All rights reserved</p></front><body>{body}</body></text>{after}</TEI>"""


def docx(body):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml",
            '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
            f"<w:body>{body}</w:body></w:document>",
        )
    return packed.getvalue()


def plain(paragraphs):
    return "\n\n".join(map(" ".join, paragraphs))


def marked(paragraphs, inline, unseen):
    """Each word is cut by a tag, and followed by something that is not the text."""
    return "\n".join(
        "<p>"
        + "\n  ".join(f"<{inline}>{escape(w[0])}</{inline}>{escape(w[1:])}{unseen}" for w in words)
        + "</p>"
        for words in paragraphs
    )


@given(DATED)
def test_tei_gives_back_the_works_written_into_it(works):
    written = (
        tei(marked(text, "hi", "<note><p>aside</p></note>"), FIRST_EDITION.format(year))
        for year, text in works
    )
    found = documents_in({"all.xml": f"<teiCorpus>{''.join(written)}</teiCorpus>"})
    assert [(d.year, d.text) for d in found] == [(year, plain(text)) for year, text in works]
    assert len({document.id for document in found}) == len(works)


@given(
    DATED,
    st.sampled_from(
        [
            "<item><year>{year}</year><text>{marked}</text></item>",
            "<item><body>{marked}</body><meta><pubDate>{year}-03-04</pubDate></meta></item>",
            '<speech year="{year}">{marked}</speech>',
            '<letter date="{year}">{marked}</letter>',
            "<article><date>{year}</date>{marked}</article>",
            '<issue year="{year}"><story><content>{marked}</content></story></issue>',
            '<doc><date when="{year}"/><text>{escaped}</text></doc>',
        ]
    ),
)
def test_records_give_back_what_was_written_into_them(records, shape):
    written = "".join(
        shape.format(
            year=year, marked=marked(text, "b", "<!-- no -->"), escaped=escape(plain(text))
        )
        for year, text in records
    )
    found = documents_in({"all.xml": f"<corpus>{written}</corpus>"})
    assert [(d.year, d.text) for d in found] == [(year, plain(text)) for year, text in records]


@given(PARAGRAPHS)
def test_html_gives_back_its_paragraphs(text):
    page = f"<title>Site</title><nav>Home</nav>{marked(text, 'b', '<script>x<y</script>')}"
    assert documents_in({"a_1901.html": page})[0].text == plain(text)


@given(PARAGRAPHS)
def test_docx_gives_back_its_paragraphs(text):
    def runs(word):
        return (
            f"<w:r><w:t>{escape(word[0])}</w:t></w:r><w:del><w:r><w:delText>no</w:delText></w:r>"
            "</w:del><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
            f"<w:ins><w:r><w:t>{escape(word[1:])}</w:t><w:tab/></w:r></w:ins>"
        )

    body = "".join(f"<w:p>{''.join(map(runs, words))}</w:p>" for words in text)
    assert documents_in({"a_1901.DOCX": docx(body)})[0].text == plain(text)


@pytest.mark.parametrize(
    ("header", "year"),
    [
        ({"source": "<bibl><date>1880</date></bibl>" + FIRST_EDITION.format(1887)}, 1887),
        ({"source": FIRST_EDITION.format("[1887]") + "<bibl><date>1920</date></bibl>"}, 1887),
        ({"source": "", "profile": '<creation><date when="1850-02"/></creation>'}, 1850),
        (
            {"source": "", "after": '<standOff><event type="premiere" when="-0458"/></standOff>'},
            -458,
        ),
        ({"source": "", "profile": '<creation><date when="0054"/></creation>'}, 54),
        ({"source": "<bibl><author><date>1840</date></author><date>1891</date></bibl>"}, 1891),
        ({"source": '<bibl type="digitalSource"><date>2005</date></bibl>'}, 1777),
    ],
)
def test_tei_is_dated_by_the_work_and_never_by_the_file(header, year):
    (found,) = documents_in({"a_1777.xml": tei("<p>Rain fell</p>", **header)})
    assert (found.year, found.metadata["author"]) == (year, "Hardy")


def test_tei_keeps_the_spelling_of_its_source():
    body = """<p><choice><reg>love</reg><orig>loue</orig></choice> of govern-
      <lb break="no"/>ment<fw>page</fw> <del>not</del> and par-<lb/>ty</p>
      <sp><speaker>Ann</speaker><l>One line</l><l>caf&eacute;</l></sp>"""
    (found,) = documents_in({"a.xml": tei(body)})
    assert found.text == "loue of government and par-\nty\n\nOne line\ncafé"


SITTING = '<settingDesc><setting><date when="2017-09-07"/></setting></settingDesc>'


def test_utterances_are_documents_with_their_speakers(read):
    body = """<div><head>Fisheries</head><u who="#Ann"><seg>We fish</seg><seg>They swim</seg></u>
    <note>Cheers</note><u who="#Bob"><seg>Boats <vocal><desc>laughter</desc></vocal>sink</seg></u>
    <u who="#Ann"><kinesic><desc>nods</desc></kinesic></u></div>"""
    files = {"a.xml": tei(body, "", SITTING)}
    assert [(d.year, d.metadata["speaker"], d.text) for d in documents_in(files)] == [
        (2017, "Ann", "We fish\n\nThey swim"),
        (2017, "Bob", "Boats sink"),
    ]
    assert read(files, where={"speaker": ["bob"]}) == {2017: ["boats sink"]}


def test_annotated_tei_brings_its_lemmas():
    body = """<u who="#Ann"><seg><s><name><w lemma="Wales" msd="UPosTag=PROPN|Number=Sing">Wales</w>
    </name><w lemma="vote" pos="VBD" join="right">voted</w>
    <pc>.</pc><linkGrp><link/></linkGrp></s><s><w lemma="good">Good</w></s></seg></u>"""
    (found,) = documents_in({"a.xml": tei(body, "", SITTING)})
    assert found.text == "Wales voted. Good"
    assert found.sentences == [
        [(0, 5, "Wales", "PROPN"), (6, 11, "vote", ""), (11, 12, "", "")],
        [(13, 17, "good", "")],
    ]


def test_the_texts_of_a_group_have_their_own_dates():
    group = "".join(
        f"<text><front><docDate>{year}</docDate></front><body><p>{words}</p></body></text>"
        for year, words in [(1801, "Rain fell"), (1802, "Snow lay")]
    )
    work = tei("").replace("<body></body>", f"<group>{group}</group>")
    found = documents_in({"a.xml": work})
    assert [(d.year, d.text) for d in found] == [(1801, "Rain fell"), (1802, "Snow lay")]


@pytest.mark.parametrize(
    "written",
    [
        '<r><row Year="1901" Body="Rain fell"/><row Year="1912" Body="Snow lay"/></r>',
        '<r><doc year="1901">Rain fell</doc><doc year="1912">Snow lay</doc></r>',
        "<r><date>1901</date><text id='a'>Rain fell</text>"
        "<date>1912</date><text id='b'>Snow lay</text></r>",
        "<rss><channel><pubDate>2020</pubDate><description>Our feed</description>"
        "<item><description>Rain fell</description><pubDate>4 Mar 1901</pubDate></item>"
        "<item><description><![CDATA[Snow lay]]></description><pubDate>1912</pubDate></item>"
        "</channel></rss>",
        "<r><letter><year>1901</year><text>Rain fell</text></letter>"
        "<box><memo><year>1912</year><text>Snow lay</text></memo></box></r>",
    ],
)
def test_other_shapes_of_records(read, written):
    assert read({"a.xml": written}) == {1901: ["rain fell"], 1912: ["snow lay"]}


def test_a_record_a_file_is_dated_by_a_field_or_by_its_name(read):
    files = {
        "a.xml": "<story><genre>news</genre><year>1901</year><body>Rain fell</body></story>",
        "b_1912.xml": "<story><genre>news</genre><body>Snow lay</body></story>",
        "c_1912.xml": "<story><genre>verse</genre><body>Winds blew</body></story>",
    }
    assert read(files, where={"genre": ["news"]}) == {1901: ["rain fell"], 1912: ["snow lay"]}


def test_fields_of_other_names_are_asked_for(read):
    files = {"a.xml": "<r><a><heldOn>1901</heldOn><saidAloud>Rain fell</saidAloud></a></r>"}
    with pytest.raises(InputError, match=r"a.xml.*said_aloud.*corpus.columns.text"):
        read(files)
    assert read(files, columns={"text": "saidAloud", "date": "heldOn"}) == {1901: ["rain fell"]}


def test_records_beyond_the_first_piece_of_a_file():
    texts = [f"caf&eacute; {'x' * 400} {number}" for number in range(8000)]
    issues = (
        f"<issue><year>{1000 + start // 10}</year>"
        + "".join(
            f"<item id={quoteattr(t[-4:])}><text>{t}</text></item>" for t in texts[start:][:10]
        )
        + "</issue>"
        for start in range(0, len(texts), 10)
    )
    found = documents_in({"a.xml": f"<r>{''.join(issues)}</r>"})
    expected = [(1000 + n // 10, text.replace("&eacute;", "é")) for n, text in enumerate(texts)]
    assert [(d.year, d.text) for d in found] == expected


@pytest.mark.parametrize(
    ("name", "head", "year"),
    [
        ("a_1777.html", '<meta property="article:published_time" content="2011-02-03">', 2011),
        ("a.html", '<script>{"datePublished": "2012-02-03"}</script>', 2012),
        ("a.htm", '<meta name="DC.date" content="2013">', 2013),
        ("a_1777.html", '<meta name="dcterms.created" content="2004-01-01">', 1777),
    ],
)
def test_a_page_is_its_article_and_is_dated_by_its_publication(name, head, year):
    page = f"<head>{head}</head><div>Subscribe</div><article>Rain<br>fell</article>Cookies"
    assert [(d.year, d.text) for d in documents_in({name: page})] == [(year, "Rain\nfell")]


SAID = "Le café était fermé, et l’élève déçu a mangé des crêpes à côté du théâtre"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
SAMPLES = {
    "tei_1901.xml": DECLARATION + tei(f"<p>{SAID}</p>"),
    "records_1901.xml": f"{DECLARATION}<r>\n<text>{SAID}</text>\n</r>",
    "page_1901.html": f'<meta charset="UTF-8">\n<p>{SAID}</p>\n',
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_files_as_people_save_them(sample):
    for how, files in saved_forms(sample, SAMPLES[sample]).items():
        assert [(d.year, d.text) for d in documents_in(files)] == [(1901, SAID)], how
    ansi = {sample: SAMPLES[sample].encode("cp1252")}
    assert documents_in(ansi, encoding="cp1252")[0].text == SAID


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize(
    ("encoding", "words"), [("ISO-8859-2", "žába"), ("koi8-r", "дом"), ("Shift_JIS", "言葉")]
)
def test_a_declared_encoding_is_believed(sample, encoding, words):
    written = SAMPLES[sample].replace(SAID, words).replace("UTF-8", encoding)
    assert documents_in({sample: written.encode(encoding)})[0].text == words


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xml", tei("<p>Rain</p>")[:-20]), ("a.xml", " "), ("a_1901.docx", docx("")[:-30])],
)
def test_a_damaged_file_is_named(name, content):
    with pytest.raises(InputError, match=f"{name}.*cut short"):
        documents_in({name: content})
