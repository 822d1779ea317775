"""Parses files of markup in other processes, before their turn comes."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from lexshift.corpus.formats.by_suffix import texts_in
from lexshift.corpus.formats.entries import DAMAGE, Entry
from lexshift.corpus.formats.texts import Named, Text
from lexshift.errors import InputError
from lexshift.parallel import in_order, processes

FEWEST_BYTES = 30_000_000  # in all; fewer take less time than starting the processes
LOT_BYTES = 1_000_000
# Larger or compressed files are streamed, to bound the memory. Lines of tokens take the most.
_LARGEST_FILE = dict.fromkeys(("xml", "tei", "html", "htm", "xhtml"), 10_000_000)
_LARGEST_OTHER_FILE = 2_000_000


class KilledError(InputError):
    """No fault of the file whose turn it was."""


class _Parsed(NamedTuple):
    texts: list[Text]
    guessed: str | None
    notes: list[str]


class Parser:
    def __init__(self, named: Named, workers: int, expected: list[Entry]) -> None:
        """The `expected` files must all be asked for, in this order. Others may come between."""
        self._named = named
        ahead = list(filter(_fits_in_memory, expected))
        if workers == 1 or sum(each.size for each in ahead) < FEWEST_BYTES:
            ahead = []
        self._ahead = set(map(id, ahead))
        parsed = in_order(partial(_parse_lot, named), _lots(ahead), workers, processes)
        self._parsed = chain.from_iterable(parsed)

    def texts_in(self, entry: Entry) -> Iterator[Text]:
        """A file with a fault is parsed again here, so that it fails just as in one process."""
        try:
            parsed = next(self._parsed) if id(entry) in self._ahead else None
        except BrokenExecutor:
            raise KilledError(
                f"A process was killed while parsing {entry.shown} or a later file, probably for "
                "lack of memory. Give the rule `read` more, or use `--set-threads read=1`."
            ) from None
        if parsed:
            entry.guessed, entry.notes = parsed.guessed, parsed.notes
            return iter(parsed.texts)
        return texts_in(entry, self._named)


def _fits_in_memory(entry: Entry) -> bool:
    largest = _LARGEST_FILE.get(entry.suffix, _LARGEST_OTHER_FILE)
    return 0 < entry.size <= largest and not entry.packing


def _lots(entries: list[Entry]) -> Iterator[list[Entry | None]]:
    ends = accumulate(entry.size for entry in entries)
    for _, lot in groupby(zip(ends, entries, strict=True), lambda pair: pair[0] // LOT_BYTES):
        yield [_in_memory(entry) for _, entry in lot]


def _in_memory(entry: Entry) -> Entry | None:
    """An open archive cannot be handed to another process, but a member's bytes can."""
    with suppress(InputError, *DAMAGE), entry.opener() as file:
        return replace(entry, opener=partial(BytesIO, file.read()))
    return None


def _parse_lot(named: Named, lot: list[Entry | None]) -> list[_Parsed | None]:
    def parse(entry: Entry) -> _Parsed | None:
        with suppress(InputError):
            return _Parsed(list(texts_in(entry, named)), entry.guessed, entry.notes)
        return None

    return [parse(entry) if entry else None for entry in lot]
