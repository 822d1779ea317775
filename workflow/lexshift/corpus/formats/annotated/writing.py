"""From tokens to a readable text, and each token's place in it."""

from collections.abc import Iterator

from lexshift.corpus.document import Token
from lexshift.corpus.formats.entries import Entry
from lexshift.errors import InputError

MAX_LINE = 1_000_000
CHARACTERS_IN_PART = 2_000_000  # a token takes 200 bytes, and one file may hold a whole period

_STOPS = frozenset(".!?…。！？؟।")
_CLOSING = _STOPS | {*",;:)]}”，、", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"}
_OPENING = frozenset("([{¿¡")


class Writer:
    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self.size = 0
        self._pieces: list[str] = []
        self._sentences: list[list[Token]] = [[]]
        self._gap = ""  # what parts the next token from the last

    def add(self, form: str, lemma: str, tag: str, ends_at_stops: bool = False) -> None:
        if not form:
            return
        if self._gap == " " and form in _CLOSING:
            self._gap = ""
        self.add_stretch(form, [Token(0, len(form), lemma, tag)])
        if form in _OPENING:
            self.glue()
        elif ends_at_stops and form in _STOPS:
            self.end_sentence()

    def add_stretch(self, text: str, tokens: list[Token]) -> None:
        """Text whose spacing is known, with tokens counted from its start."""
        at = self.size + len(self._gap)
        self._sentences[-1] += [Token(at + a, at + b, lemma, tag) for a, b, lemma, tag in tokens]
        self._pieces += self._gap, text
        self.size, self._gap = at + len(text), " "

    def glue(self) -> None:
        if self._gap == " ":
            self._gap = ""

    def end_sentence(self) -> None:
        if self._sentences[-1]:
            self._sentences.append([])

    def end_paragraph(self) -> None:
        self.end_sentence()
        self._gap = "\n\n" if self.size else ""

    def take(self) -> tuple[str, list[list[Token]]]:
        """What has been written, after which the writer is empty."""
        written = "".join(self._pieces), list(filter(None, self._sentences))
        self._start()
        return written


def short_lines(entry: Entry) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(entry.lines(), 1):
        if len(line) > MAX_LINE:
            raise InputError(
                f"{entry.shown}, line {number}, is over the limit of {MAX_LINE:,} characters for "
                "a line of an annotated file. Write one token to a line."
            )
        yield number, line.rstrip("\r\n")
