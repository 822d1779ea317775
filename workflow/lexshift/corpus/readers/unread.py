"""Files in formats that are not read: strays beside the corpus, or a part of it that is lost."""

from collections import Counter
from collections.abc import Iterator

from lexshift.corpus.document import LeftOut
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.readers.catalogue import Catalogue
from lexshift.corpus.readers.dates import UndatedError, years_in_path

MOST_STRAYS = 2  # files of one format, such as a paper and a codebook

_DOCUMENTS = "pdf doc rtf odt epub mobi djvu pages wpd sgm sgml eml mht mhtml fb2"
_NEVER_DOCUMENTS = (
    "jpg jpeg png gif tif tiff jp2 bmp svg webp ico mp3 mp4 wav ogg flac css js woff woff2 ttf "
    "py r rmd ipynb sh log md5 sha1 sha256 bak dtd xsd rng rnc xsl xslt"
)


def base_name(entry: Entry) -> str:
    return entry.stem.rpartition("/")[2].casefold()


def passed_over(unread: list[Entry], read: list[Entry], catalogue: Catalogue) -> Iterator[LeftOut]:
    names = {*map(base_name, read), *(f"{base_name(entry)}.{entry.suffix}" for entry in read)}
    # A scan beside its transcription is no loss.
    alone = [entry for entry in unread if base_name(entry) not in names]
    listed = {entry.shown for entry in alone if catalogue.claim(entry)}
    likely = {entry.shown: entry.suffix for entry in alone if _looks_like_a_document(entry)}
    counts = Counter(likely.values())
    for entry in unread:
        is_lost = entry.shown in listed or counts[likely.get(entry.shown, "")] > MOST_STRAYS
        reason = f".{entry.suffix} files are not read"
        yield LeftOut("unread" if is_lost else "not a document", entry.shown, reason)


def _looks_like_a_document(entry: Entry) -> bool:
    if entry.suffix in _NEVER_DOCUMENTS.split():
        return False
    try:
        return entry.suffix in _DOCUMENTS.split() or bool(years_in_path(entry.stem))
    except UndatedError:
        return False
