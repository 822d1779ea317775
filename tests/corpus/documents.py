"""What the tests of document formats share."""

import tempfile
from pathlib import Path

from hypothesis import strategies as st

from lexshift.corpus.document import Document
from lexshift.corpus.readers import collection

WORDS = st.text("abzéßжλא語&<>\"'", min_size=1, max_size=6)


def found_in(files, **reading):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(collection.read(folder, **reading))


def documents_in(files, **reading):
    return [item for item in found_in(files, **reading) if isinstance(item, Document)]


def saved_forms(name, text):
    """A file as editors save it again, whatever encoding it still declares."""
    windows = text.replace("\n", "\r\n")
    return {
        "clean": {name: text},
        "byte-order mark": {name: windows.encode("utf-8-sig")},
        "UTF-16": {name: windows.encode("utf-16")},
        "big-endian UTF-16": {name: f"\ufeff{text}".encode("utf-16-be")},
        "upper case": {name.upper(): text},
        "blank lines": {name: f"\n{text}\n\n"},
        "no last line end": {name: text.rstrip("\n")},
    }
