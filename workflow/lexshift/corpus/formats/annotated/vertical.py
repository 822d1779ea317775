"""A token to a line: CWB's and Sketch Engine's vertical text, and COHA's word-lemma-tag files."""

import codecs
import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from lexshift.corpus.formats.annotated.token_columns import TokenColumns, as_declared, as_found
from lexshift.corpus.formats.annotated.writing import CHARACTERS_IN_PART, Writer, short_lines
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.texts import Named, Text, date_fields, field_key
from lexshift.errors import InputError

MAX_OPEN_STRUCTURES = 256
_SAMPLE_LINES = 1000
_TAG = re.compile(r"<(?!\w+>\t\S)(/?)([\w.:-]+)((?:\s.*?)??)(/?)>")
_ATTRIBUTE = re.compile(r"""(?<![\w.:-])([\w.:-]+)=(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_DECLARATION = re.compile(r"<!--.*positional[- ]attributes:(.*)-->", re.I)
_SENTENCE_MARK = re.compile(r"^\s?<(s|sentence|eos)[ >]|[^>\n]\n\n+[^<\n]", re.M)
_COHA_TEXT = re.compile(r"(?:@@|##)(\d+)")
_DOCUMENTS = ("text", "doc", "document", "article", "speech", "u")
_PARAGRAPHS = ("p", "paragraph", "head", "div")
_SENTENCES = ("s", "sentence", "eos")


def looks_vertical(entry: Entry) -> bool:
    """Whether a text file has a word, a lemma and a tag on nearly every line."""
    try:
        sample = _sample(_readable(entry))
    except InputError:  # the reader of plain text has its own limits and messages
        return False
    rows = _token_rows(sample)
    columns = as_found(rows)
    if columns.lemma is None or (columns.tag is None and not columns.starts_with_text_id):
        return False
    tokens = [row for row in rows if len(row) > 2 and " " not in "".join(row[:3]).strip()]
    return len(tokens) > 0.9 * len(rows)


def texts(entry: Entry, named: Named) -> Iterator[Text]:
    entry = _readable(entry)
    sample = _sample(entry)
    declared = next(filter(None, map(_DECLARATION.match, sample)), None)
    columns = as_declared(declared[1].split()) if declared else as_found(_token_rows(sample))
    # Empty lines part sentences only where they stand between tokens.
    has_sentences = bool(_SENTENCE_MARK.search("\n".join(sample)))
    yield from _Reading(entry.shown, named, columns, has_sentences).texts(short_lines(entry))


class _Reading:
    def __init__(
        self, shown: str, named: Named, columns: TokenColumns, has_sentences: bool
    ) -> None:
        self._shown, self._named, self._columns = shown, named, columns
        self._ends_at_stops = not has_sentences
        self._writer, self._line = Writer(), 1
        self._open: dict[
            str, dict[str, str]
        ] = {}  # the attributes of the structures, outermost first

    def texts(self, lines: Iterable[tuple[int, str]]) -> Iterator[Text]:
        writer, last, text_id = self._writer, "", ""
        for number, line in lines:
            if line.lstrip().startswith("<") and (tag := _tag_in(line)):
                yield from self._structure(number, *tag.groups())
            elif not line.strip():
                writer.end_sentence()
            elif not line.startswith(("<!--", "<?")):
                cells = line.split("\t")
                if self._columns.starts_with_text_id and cells[0] != text_id:
                    text_id = cells[0]
                    yield from self._structure(number, "", "text", f"id={text_id}", "")
                form, lemma, part = self._columns.token_in(cells)
                if "&" in line:
                    form, lemma = html.unescape(form), html.unescape(lemma)
                if form.startswith(("@@", "##")) and (text := _COHA_TEXT.fullmatch(form)):
                    yield from self._structure(number, "", "text", f"id={text[1]}", "")
                elif form.lower() in ("<p>", "<h>", "<eos>", "<sos>"):
                    (writer.end_sentence if "os" in form else writer.end_paragraph)()
                else:
                    if form == last == "@":  # words were taken out here
                        writer.end_sentence()
                    writer.add(form, lemma, part, self._ends_at_stops)
                    if writer.size > CHARACTERS_IN_PART:
                        yield from self._finish(number)
                last = form
        yield from self._finish(0)

    def _structure(
        self, line: int, closes: str, name: str, rest: str, empty: str
    ) -> Iterator[Text]:
        name = name.lower()
        if name == "g":
            self._writer.glue()
        elif name in _SENTENCES:
            self._writer.end_sentence()
        elif name in _PARAGRAPHS:
            self._writer.end_paragraph()
        if empty or (closes and name not in self._open):
            return
        fields = {
            field_key(key): html.unescape("".join(value))
            for key, *value in _ATTRIBUTE.findall(rest)
        }
        # A date that the text mentions is marked as such, and does not date it.
        is_dated = name not in ("date", "time", "timex", "ne") and date_fields(fields, self._named)
        if closes or name in _DOCUMENTS or is_dated:
            yield from self._finish(line)
            while name in self._open:
                self._open.popitem()
            if not closes:
                self._open[name] = fields
            if len(self._open) > MAX_OPEN_STRUCTURES:
                raise InputError(
                    f"{self._shown}, line {line}, is over the limit of {MAX_OPEN_STRUCTURES} "
                    "levels of nesting. Close its tags."
                )

    def _finish(self, line: int) -> Iterator[Text]:
        if self._writer.size:
            fields = {key: value for given in self._open.values() for key, value in given.items()}
            text, sentences = self._writer.take()
            if speaker := fields.get("speaker_name") or fields.get("who"):
                fields.setdefault("speaker", speaker)
            name = fields.pop("id", "")
            yield Text(text, fields, name, self._line, sentences)
        self._line = line


def _tag_in(line: str) -> re.Match[str] | None:
    return _TAG.fullmatch(line.strip())


def _readable(entry: Entry) -> Entry:
    """COHA writes a zero byte for a missing lemma, so that its files look like no text at all."""
    with entry.bytes() as file:
        head = file.read(100_000)
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if entry.encoding or is_wide or b"\t\0\t" not in head or head.count(0) > len(head) / 4:
        return entry
    is_utf8 = "\ufffd" not in head.decode(errors="replace")[:-1] and not head.isascii()
    return replace(entry, encoding="utf-8" if is_utf8 else "latin-1")


def _sample(entry: Entry) -> list[str]:
    return [line[:2000] for _, line in islice(short_lines(entry), _SAMPLE_LINES)]


def _token_rows(lines: list[str]) -> list[list[str]]:
    is_markup = re.compile(r"\s*(<[/!?\w]|@|##\d|$)").match
    return [line.split("\t") for line in lines if not is_markup(line)]
