"""What counts as a word and a sentence, whatever the accidents of the text."""

import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexshift.corpus.document import Document, Token
from lexshift.corpus.tokens.scanner import OTHER, running_text
from lexshift.errors import InputError

CASES = {
    "The cat sat. Did it? Yes!": "the cat sat|did it|yes",
    "Don’t say 'ours' or the dogs' o'clock": "don't say ours or the dogs o'clock",
    "hard\nwrapped\r\nlines\n \r\nnew paragraph": "hard wrapped lines|new paragraph",
    "40. Numbered\n41. paragraphs": "numbered|paragraphs",
    "Cafe\u0301 CAFÉ co\u00adoperate": "café café cooperate",
    "हिन्दी भाषा। ΟΔΟΣ": "हिन्दी भाषा|οδος",
    # Typography
    "ﬁrſt eﬀort ＡＢＣ": "first effort abc",
    "govern-\nment govern-\r\n  ment govern\u00ad\nment govern¬\nment": " ".join(
        ["government"] * 4
    ),
    "the govern- ment of a government": "the government of a government",
    "civil-\nservice, civil and a service": "civil service civil and a service",
    "wait-\n\nthen pre- and post-war": "wait|then pre and post war",
    "co-operation to-day, cooperation today, civil-service": (
        "cooperation today cooperation today civil service"
    ),
    "climate_change is _very_ real": "climate_change is very real",
    # Markup and addresses
    "one<br />two &amp; don&#39;t\\nthree &amp;amp; &c": "one two don't three c",
    '<p class="x">un<i>der</i></p><p>next</p><script>var x</script>': "under|next",
    "if a < b and c > d, <<quoted>>": "if a b and c d quoted",
    "See https://a.example/b.html?c=d or www.x.example, ann.b@x.example now.": "see or now",
    "Sie kÃ¶nnen, donâ€™t they, «café»": "sie können don't they café",
    "went to @ @ @ @ @ the house": "went to|the house",
    "<td nowrap><script>if (a<b) {x}</script><!--<b>o</b>--><![CDATA[in&nbsp here]]>": "in here",
    "HTTP://WWW.UN.ORG/Docs un.org/en https://x.example/Müller_T jürgen@münchen.de end": "end",
    "caf\\u00e9\\tdon\\'t\\nstop": "café don't stop",
    "don´t don`t it\x92s gov\ufeffern “IRMÃ”": "don't don't it's govern irmã",
    "gov\u200bern govern one\u200btwo": "govern govern one two",
    "went in- to be in, to, into": "went in to be in to into",
    "Ein-\nund Ausgang self-\nreliant self-made govern-\r\rNext": (
        "ein und ausgang self reliant self made govern|next"
    ),
    # Numbers
    "в 1990-х годах, a 5-day week": "в годах a day week",
    "the 3rd of the 1990s, 1990's and 19th-century": "the of the and century",
    "In 1990, 3.5% of B2B firms, CO2 and nations12 or so²": "in of b2b firms co2 and nations or so",
    "It was the 3rd. Then": "it was the|then",
    # Abbreviations
    "Dr. Bell met Mr. Ray in the U.S. today.": "dr bell met mr ray in the u.s today",
    "J. A. Smith left the U.S. The end came. So did I. Yes": (
        "j a smith left the u.s|the end came|so did i|yes"
    ),
    "Plan B. The end of Roe v. Wade, U.S.A is": "plan b|the end of roe v wade u.s.a is",
    # Languages
    "l'eau d’eau dell'acqua qu'il aujourd'hui": "l' eau d' eau dell' acqua qu' il aujourd'hui",
    "İnsan Işık": "insan ışık",
    'צה״ל צה"ל novel·la ինչո՞ւ كتـــاب': 'צה"ל צה"ל novel·la ինչու كتاب',
    'arma·virumque said"no': "arma virumque said no",
    "國際關係 国际关系": "國際 關係 国际 关系",
}


@pytest.mark.parametrize("text", CASES)
def test_words_and_sentences(counted, text):
    assert "|".join(counted(text).sentences) == CASES[text]


def test_a_rare_solid_spelling_is_taken_for_a_slip(counted):
    found = counted("civil-service, " * 30 + "civilservice", repeats="keep")
    assert found.tallies["civil"][0] == 30


def test_an_abbreviation_is_learnt_from_its_periods(counted):
    text = " ".join(f"Der Hund bzw. Katze{'n' * at} kam." for at in range(10))
    assert counted(text, language="de").sentences[0].startswith("der hund bzw katze")


def test_a_sentence_never_crosses_documents(counted):
    assert counted("one Mr.", "three'", "four-").sentences == ["one mr", "three", "four"]


def test_every_word_of_a_very_long_sentence_counts(counted):
    assert counted("word " * 50_000, repeats="keep").sentences == [" ".join(["word"] * 250)] * 200


def test_quotations_keep_the_spelling_but_not_the_markup(counted):
    found = counted("The <b>ﬁrſt</b> govern-\nment, l’eau", "我们要发\r\n展，E\u0301")
    assert found.tokens == [
        *[("the", "The"), ("first", "ﬁrſt"), ("government", "govern-\nment"), ("l'", "l’")],
        *[("eau", "eau"), ("我们", "我们"), ("要", "要"), ("发展", "发\r\n展"), ("é", "E\u0301")],
    ]
    assert "".join(found.quoted[0][1:]) == "The ﬁrſt govern-\nment, l’eau"


def test_the_account_says_what_was_done_and_how_often(counted):
    assert counted("To-day, to-day<br>today the 3rd ſun").changes == [
        ["joined at a hyphen", "to-day", "today", 2],
        ["markup removed", "<br>", "", 1],
        ["numerals not counted", "3rd", "", 1],
        ["typography made plain", "ſun", "sun", 1],
    ]


@given(st.text("发展经济國際al'É-¬。.\n\r\x1f1 _·\"ſ"))
def test_every_span_spells_its_word(counted, text):
    for word, written in counted("x " + text).tokens:
        assert word == re.sub(r"[-¬\s]", "", written).lower().replace("ſ", "s")


@given(st.text("bÉж𐐀'’ \n\t!,\u0301"))
def test_plain_text_equals_a_regular_expression(counted, text):
    plain = unicodedata.normalize("NFC", "x " + text).replace("’", "'")
    run = r"[^\W\d](?:[^\W\d]|\u0301)*"
    parts = re.split(r"!|\n[ \t]*\n", plain)
    expected = [" ".join(re.findall(f"{run}(?:'{run})*", part)).lower() for part in parts]
    assert counted("x " + text).sentences == [
        unicodedata.normalize("NFC", s) for s in expected if s
    ]


@given(
    st.lists(st.sampled_from(["<p>", "</b>", "<a x='1'>", "&amp;", "&#x41;", "<", "é", " ", "\\n"]))
)
def test_no_markup_is_left_as_a_word(counted, parts):
    words = set(counted("x " + " ".join(parts)).tallies)
    assert words <= {"x", "é", "a"}


@pytest.mark.parametrize(
    "unit", ["<a b=c ", "<!--", "&amp", "a@", "a-", "www.", "<script>", "l'", "ab\u00ad", "²"]
)
def test_a_long_run_of_near_markup_is_read(counted, unit):
    assert counted("x " + unit * 100_000, repeats="keep").sentences[0].startswith("x")


def test_every_letter_mark_digit_and_space_of_unicode_has_a_class():
    unclassed = map(chr, np.flatnonzero(running_text() == OTHER).tolist())
    assert {name[0] for name in set(map(unicodedata.category, unclassed))} == set("CPS")


def test_lemmas_come_from_a_library_and_quotations_keep_the_forms(counted):
    found = counted("The birds flew to the houses.", lemmas=True, language="en")
    assert found.sentences == ["the bird fly to the house"]
    assert ("fly", "flew") in found.tokens
    with pytest.raises(InputError, match="no lemmas for `zh`"):
        counted("我们要发展", lemmas=True)


@pytest.mark.parametrize(("lemmas", "expected"), [(False, "flew"), (True, "soar")])
def test_a_file_s_own_lemmas_and_tags_come_first(counted, lemmas, expected):
    tokens = [Token(0, 3, "Zoë", "PROPN"), Token(4, 8, "soar", "VERB"), Token(8, 9, ".", "PUNCT")]
    document = Document("", 1, "Zoë flew. Home", sentences=[tokens, [], [Token(10, 14)]])
    found = counted(document, lemmas=lemmas, language="en")
    assert found.tokens == [("zoë", "Zoë"), (expected, "flew"), ("home", "Home")]
    assert (found.tallies["zoë"], found.tallies["home"]) == ([1, 1, 1], [1, 0, 0])


def test_a_listed_phrase_is_one_term_wherever_its_words_are_adjacent(counted, tmp_path):
    text = "Climate\nchange law, climate-change, the climate, change it. Climate. Change climate"
    (tmp_path / "phrases.txt").write_text(
        "climate change  # a note\r\nClimate Change Law\r\nno such"
    )
    for phrases in (["climate change", "climate change law"], str(tmp_path / "phrases.txt")):
        found = counted(text, phrases=phrases)
        assert found.sentences == [
            *[
                "climate_change_law climate_change the climate change it",
                "climate",
                "change climate",
            ]
        ]
        assert found.tokens[0][1] == "Climate\nchange law"


def test_phrases_follow_lemmas_and_chinese_words(counted):
    assert counted(
        "two human rights", phrases=["human right"], lemmas=True, language="en"
    ).sentences == ["two human_right"]
    assert counted("我们要发展经济", phrases=["发展经济"]).sentences == ["我们 要 发展经济"]


def test_phrases_are_found_by_their_association(counted):
    rng, fillers = (
        np.random.default_rng(0),
        ["of the", "climate change", *(a + b + "o" for a in "bdgkl" for b in "aeiou")],
    )
    found = counted(" ".join(rng.choice(fillers, 3000)), phrases=True, language="en")
    assert [word for word in found.tallies if "_" in word] == ["climate_change"]
    assert found.tallies["climate"][0] == 0


def test_repeats_make_no_phrases(counted):
    licence = " ".join(a + b + c for a in "bdgk" for b in "aeiou" for c in "lnt")
    found = counted(*(f"Letter {'x' * at}. {licence}" for at in range(30)), phrases=True)
    assert not [word for word in found.tallies if "_" in word]


def test_a_phrase_matches_over_an_abbreviation_and_a_missing_one_is_listed(counted):
    found = counted("In St. Louis now", phrases=["St. Louis", "no such"], language="en")
    assert found.sentences == ["in st_louis now"]
    assert ["phrase not found", "no such", "no_such", 1] in found.changes


def test_elided_words_are_stop_words(counted):
    assert counted("L'eau qu'il boit", stop_words=True, language="fr").sentences == ["eau boit"]


def test_copies_that_differ_in_punctuation_are_chosen_by_content_not_by_name(counted):
    texts = ["Aa bb. Cc dd. Ee ff. Gg hh.", "AA BB CC DD EE FF GG HH"]
    first, second = (
        counted(*(Document(name, 1900, text) for name, text in zip(names, texts, strict=True)))
        for names in ("ab", "ba")
    )
    assert first.sentences == second.sentences
