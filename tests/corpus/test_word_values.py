"""Tables of words and values, as people save and type them."""

import pytest

from lexshift.corpus.readers.word_values import read_values
from lexshift.errors import InputError

CLEAN = {"plane": 0.5, "target": 2, "tree": 1.25}


def read(tmp_path, text):
    (tmp_path / "gold.csv").write_text(text, "utf-8")
    rows = read_values(tmp_path / "gold.csv", ["score"], None, "Call the values `score`.")
    return {word: value for word, _, value in rows}


def lines(separator):
    return "".join(f"{word}{separator}{value}\n" for word, value in CLEAN.items())


@pytest.mark.parametrize("separator", "\t,;| ")
@pytest.mark.parametrize(
    "title", ["", "Gold\n", "Word ratings for English\n\n", "Gold ratings 2014\n", "# a, b; c\n"]
)
def test_titles_above_bare_pairs_are_passed_over(tmp_path, title, separator):
    assert read(tmp_path, title + lines(separator)) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "Ratings 2014\n" + lines("\t"),
        "Ratings,,\n,,\n" + lines(","),
        "word score\n" + lines(" "),
        "Raters,12\nword,score\n" + lines(","),
        "Raters,12\nItems,3\n\nword,valence\n" + lines(","),
        "Ratings 2014\nword;score;sd\nplane;0,5;1\ntarget;2;1\ntree;1,25;1\n",
        "word,score\ntarget,2\nplane,0.5\ntree,1.25\n",
        "score,word\nNA\n0.5,plane\n2,target\n1.25,tree\n",
        'word,score\n"a\nb",\n' + lines(","),
        "plane 0,5\ntarget 2\ntree 1,25\n",
        "plane, 0.5\ntarget, 2\ntree, 1.25\n",
        "plane 0.5\ntarget\t2\ntree\t1.25\n",
        '"plane","0,5"\n"target","2"\n"tree","1,25"\n',
        lines("\t") + "ice cream\t\nlost\ngone\t-\n",
    ],
)
def test_other_layouts_read_as_the_clean_one(tmp_path, text):
    assert read(tmp_path, text) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gold\na\t1\nb\tAbout 2\n", "line 3: 'About 2' is not a number. Correct it"),
        ("a,1\ntarget,high\nb,2\n", "line 2: 'high' is not a number"),
        ("a,high\nb,2\n", "line 1: 'a,high' is not a word and a number"),
        ("Wort;Wert\nb;2\n", "line 1: .* call the column of words `word`"),
        ("a,1\nb,0,5\nc,2\n", "line 2: 'b,0,5' .* Correct or remove the line"),
        ("a\t1\n\t2\n", "line 2: '2' is not a word and a number"),
        ('"a\nb",1\nc,2\n', "line 1: .* is not a word and a number"),
        ("a;0,5\nb;13.400\n", "line 2: '13.400' is ambiguous"),
        ("b;3\na;1,200.5\n", "line 2: .* no thousands separator"),
        ("a,1,0\ntarget,2,1\n", "Name them in a line above the first word"),
        ("a\t1\ntree,high\nb\t2\n", "line 2: 'tree,high' is not a word and a number"),
        ("plane0.5\na\t1\nb\t2\n", "line 1: 'plane0.5' is not a word and a number"),
        ("b\t1\na\t1_0\n", "line 2: '1_0' is not a number"),
        ("word,score\n", "has no word with a value"),
    ],
)
def test_a_fault_is_named_with_its_remedy(tmp_path, text, message):
    with pytest.raises(InputError, match=f"gold.csv.*{message}"):
        read(tmp_path, text)


@pytest.mark.parametrize("header", ["", "word,score\n"])
@pytest.mark.parametrize(
    "closing", ["Total,3.75", "total,3.75", "SUM:,3.8", "Total,1.25", "Total,3.75\nAverage,1.25"]
)
def test_a_closing_sum_or_mean_is_no_word(tmp_path, header, closing):
    assert read(tmp_path, header + lines(",") + closing) == CLEAN


def test_a_closing_sum_needs_no_period(tmp_path):
    assert read(tmp_path, "word,year,score\na,1900,1\nb,1910,2\nTotal,,3\n") == {"a": 1, "b": 2}


@pytest.mark.parametrize(
    "text",
    [
        "a,1\nb,2\nTotal,5\n",
        "a,1\ntotal,3\nb,2\n",
        "a,1\nb,0\ntotal,1\n",
        "a,2\nb,4\nc,1\nd,5\ntotal,3\n",
        "Abend,0\nBerg,0\nHaus,1\nTotal,1\n",
        "a,1\nb,0\nc,0\nTotal,0\n",
        "a,3.0\nb,3.3\nc,3.0\nd,3.2\ntotal,3.1\n",
        "a,1\nb,2\ntotal,4\nSum,7\n",
    ],
)
def test_total_is_otherwise_a_word(tmp_path, text):
    assert "total" in map(str.lower, read(tmp_path, text))
