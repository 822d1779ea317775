"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lexshift.corpus.document import Token
from lexshift.corpus.formats.annotated.tags import universal_tag
from lexshift.corpus.formats.annotated.writing import CHARACTERS_IN_PART, Writer, short_lines
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.texts import Named, Text, date_fields, field_key
from lexshift.errors import InputError

MAX_SENTENCE_LINES = 100_000
_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_OF_A_SENTENCE = re.compile(
    r"text(_.*)?|translit|speaker|addressee|transition|sent_.*|s_.*|newpar.*|newdoc|global_.*"
)
_FUNCTION_WORDS = ("ADP", "DET", "PRON", "CCONJ", "SCONJ", "PART", "AUX")


@dataclass
class _Written:
    """A token as it is written, which may be several words: *del* is *de* and *el*."""

    form: str
    has_space: bool
    words: list[tuple[str, str, str]] = field(default_factory=list)  # form, lemma and tag


@dataclass
class _Sentence:
    line: int
    comments: dict[str, str] = field(default_factory=dict)
    tokens: list[_Written] = field(default_factory=list)


def texts(entry: Entry, named: Named) -> Iterator[Text]:
    writer, name, line = Writer(), "", 1
    fields: dict[str, str] = {}
    for sentence in _sentences(entry):
        comments = sentence.comments
        is_new = "newdoc" in comments or "newdoc_id" in comments
        given = _fields(comments)
        # Some corpora date each sentence, and mark no documents.
        is_redated = any(given[key] != fields.get(key) for key in date_fields(given, named))
        if writer.size and (is_new or is_redated or writer.size > CHARACTERS_IN_PART):
            text, sentences = writer.take()
            yield Text(text, fields, name, line, sentences)
        if is_new:
            name, fields = comments.get("newdoc_id", ""), {}
        if not writer.size:
            fields, line = fields | given, sentence.line
        if "newpar" in comments or "newpar_id" in comments:
            writer.end_paragraph()
        if sentence.tokens:
            writer.add_stretch(*_aligned(sentence))
            writer.end_sentence()
    text, sentences = writer.take()
    yield Text(text, fields, name, line, sentences)


def _fields(comments: dict[str, str]) -> dict[str, str]:
    return {
        key.removeprefix("meta_").removeprefix("newdoc_"): value
        for key, value in comments.items()
        if value and key != "newdoc_id" and not _OF_A_SENTENCE.fullmatch(key)
    }


def _sentences(entry: Entry) -> Iterator[_Sentence]:
    sentence, columns, covered, size = _Sentence(1), _COLUMNS, 0, 0
    for number, line in short_lines(entry):
        if not line.strip():
            if sentence.tokens or sentence.comments:
                yield sentence
            sentence, covered, size = _Sentence(number + 1), 0, 0
            continue
        size += len(line)
        if number - sentence.line >= MAX_SENTENCE_LINES or size > 10 * CHARACTERS_IN_PART:
            raise InputError(
                f"{entry.shown}, line {sentence.line}, starts a sentence over the limit of "
                f"{MAX_SENTENCE_LINES:,} lines or 20 million characters. End each sentence with "
                "an empty line."
            )
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            sentence.comments[field_key(key[:100])] = value.strip()
            if key.strip() == "global.columns":
                columns = value.split()
            continue
        cells = dict(zip(columns, line.split("\t"), strict=False))
        if not (found := _ID.fullmatch(cells.get("ID", "0").strip())) or "FORM" not in cells:
            raise InputError(
                f"{entry.shown}, line {number}, is not CoNLL-U. Start each token's line with its "
                "number, and part its columns by tabs."
            )
        if found[2] == ".":  # an elided word, which nobody wrote
            continue
        if found[2] or not 0 < int(found[1]) <= covered:
            has_space = "SpaceAfter=No" not in cells.get("MISC", "")
            sentence.tokens.append(_Written(cells["FORM"], has_space))
            covered = int(found[3] or 0)
        if not found[2]:
            lemma = cells.get("LEMMA", "_")
            tag = universal_tag(cells.get("UPOS", "")) or universal_tag(cells.get("XPOS", ""))
            sentence.tokens[-1].words.append((cells["FORM"], "" if lemma == "_" else lemma, tag))
    if sentence.tokens:
        yield sentence


def _aligned(sentence: _Sentence) -> tuple[str, list[Token]]:
    """The sentence's own text if its tokens are all there, or else one made from them."""
    text = sentence.comments.get("text", "")
    if (tokens := _found_in(text, sentence.tokens)) is None:
        text = "".join(token.form + " " * token.has_space for token in sentence.tokens)
        tokens = _found_in(text, sentence.tokens)
        text = text.removesuffix(" " * sentence.tokens[-1].has_space)
    return text, tokens or []


def _found_in(text: str, written: list[_Written]) -> list[Token] | None:
    tokens, end = [], 0
    for token in written:
        if (start := text.find(token.form, end)) < 0:
            return None
        end = start + len(token.form)
        for form, lemma, tag in _words_to_count(token):
            if form:
                tokens.append(Token(start, start := start + len(form), lemma, tag))
    return tokens


def _words_to_count(token: _Written) -> list[tuple[str, str, str]]:
    """Its words if they spell it. *Del* and *don't* stay whole, as they do in running text."""
    if len(token.words) == 1 and token.words[0][0] == token.form:
        return token.words
    if "".join(form for form, *_ in token.words) == token.form and not {*"'’"} & {*token.form}:
        return token.words
    words = sorted(token.words, key=lambda word: word[2] in _FUNCTION_WORDS) or [("", "", "")]
    return [(token.form, *words[0][1:])]
