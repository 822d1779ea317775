"""A study's results, for notebooks."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
lazy from matplotlib.figure import Figure

from lexshift import FORMAT_VERSION
from lexshift.corpus.words import WordDefinition
from lexshift.corpus.years import Years, label
from lexshift.errors import InputError, UnknownTableError, UnknownWordError
from lexshift.ownership import PROVENANCE, digest_of, made_in
from lexshift.store.batches import latest_files
from lexshift.store.files import read_json
from lexshift.store.tables import read_table
lazy from lexshift.report.word_figure import draw_word
lazy from lexshift.store.corpus import StoredCorpus
lazy from lexshift.store.text import open_text
lazy from lexshift.uses.concordance import ALL_YEARS, concordance

_VECTORS = ("vectors", "svd_vectors")  # the target `words` makes only the latter


@dataclass(frozen=True, repr=False)
class Vectors:
    """One period's analysed words, commonest first, and their unit vectors as rows of `matrix`."""

    words: list[str]
    matrix: np.ndarray
    definition: WordDefinition

    def __repr__(self) -> str:
        return f"Vectors({len(self.words):,} words, {self.matrix.shape[1]} dimensions)"

    def __contains__(self, word: str) -> bool:
        return word in self.words or self.definition.word_of(word) in self.words

    def __getitem__(self, word: str) -> np.ndarray:
        return self.matrix[self._row(word)]

    def neighbours(self, word: str, count: int = 10) -> pd.DataFrame:
        """The nearest words, with their cosine `similarity`."""
        row = self._row(word)
        table = pd.DataFrame({"word": self.words, "similarity": self.matrix @ self.matrix[row]})
        return table.drop(row).nlargest(count, "similarity").reset_index(drop=True)

    def save_word2vec(self, path: str | PathLike[str]) -> None:
        """Write word2vec's text format, which gensim reads with `load_word2vec_format`."""
        with Path(path).open("w", encoding="utf-8", newline="\n") as file:
            print(*self.matrix.shape, file=file)
            for word, vector in zip(self.words, self.matrix, strict=True):
                print(word, *vector, file=file)

    def _row(self, word: str) -> int:
        if word not in self:
            near = (
                ", ".join(difflib.get_close_matches(self.definition.word_of(word), self.words, 5))
                or "none"
            )
            raise UnknownWordError(
                f"{word!r} has no vector in this period: it is absent, or too rare to be analysed. "
                f"Near spellings: {near}."
            )
        return self.words.index(word if word in self.words else self.definition.word_of(word))


class Results:
    """The tables of `results/<name>` as attributes, such as `words`, and its aligned vectors."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser()
        record = self.folder / PROVENANCE
        if not record.is_file():
            raise InputError(
                f"{self.folder} holds no finished run. Name a folder in results/, or finish its "
                "run by giving the same command again."
            )
        self.provenance: dict[str, Any] = read_json(record)
        if self.provenance["format_version"] > FORMAT_VERSION:
            raise InputError(f"{self.folder} was written by a newer lexshift. Upgrade to open it.")
        made = made_in(self.folder)
        for name in self._recorded():
            if made.get(name, self.provenance["files"][name]) != self.provenance["files"][name]:
                raise self._replaced(name)
        self._vectors: dict[tuple[str, int], Vectors] = {}

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r}: {', '.join(self.tables)})"

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name.startswith("_") or name in ("folder", "provenance"):  # as when it is being copied
            raise AttributeError(name)
        return self.table(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return sorted({Path(name).stem for name in self._recorded()} - set(_VECTORS))

    @property
    def periods(self) -> list[int]:
        """Each period's first year."""
        return self.corpus["period"].tolist()

    def table(self, name: str) -> pd.DataFrame:
        return read_table(self._file(name))

    def vectors(self, period: int, representation: str = "svd") -> Vectors:
        """A period's `svd` or `sgns` vectors, rotated so that periods can be compared."""
        key = representation, period
        if key not in self._vectors:
            wanted = [("representation", "==", representation), ("period", "==", period)]
            file = self._vectors_file()
            table = pq.read_table(file, filters=wanted)
            if not len(table):
                held = pq.read_table(file, columns=["representation"])
                raise InputError(
                    f"There are no {representation} vectors for {period}. The periods are "
                    f"{self.periods}, and the representations {held[0].unique().to_pylist()}."
                )
            values = table["vector"].combine_chunks().flatten().to_numpy()
            matrix = values.reshape(len(table), -1)
            self._vectors[key] = Vectors(table["word"].to_pylist(), matrix, self._definition)
        return self._vectors[key]

    def neighbours(
        self, word: str, period: int, count: int = 10, representation: str = "svd"
    ) -> pd.DataFrame:
        """A word's nearest analysed words in one period, with their cosine `similarity`."""
        return self.vectors(period, representation).neighbours(word, count)

    def uses(
        self,
        word: str,
        period: int | tuple[int, int] | None = None,
        near: str | None = None,
        where: Mapping[str, object] | None = None,
    ) -> pd.DataFrame:
        """Every use of a word or phrase, with its sentence and its document's metadata.

        `period` is any year of one, or a first and a last year. `near` is a word that must stand
        within five words, and `where` gives values of metadata, such as `{"party": "Whig"}`.
        """
        periods = [(first, last) for first, last in self.provenance["derived"]["periods"]]
        if period is not None and np.ndim(period) == 0:
            year = cast(int, period)
            period = next((p for p in periods if p[0] <= year <= p[1]), (year, year))
        work = self.folder.resolve().parents[1] / "work" / self.provenance["config"]["name"]
        corpus, recorded = (
            StoredCorpus(work / "corpus"),
            self.provenance["derived"].get("corpus_checksum"),
        )
        if not corpus.account_file.exists() or not recorded or corpus.checksum != recorded:
            raise InputError(
                f"A concordance reads the text that the run left in {work}, which is gone or is "
                "from another run. Run the study again, and keep `work` beside `results`."
            )
        files = latest_files(work / "samples")
        samples = {each: files[each[0]] for each in periods if each[0] in files}
        return concordance(
            open_text(corpus, samples), word, cast(Years, period or ALL_YEARS), near, where
        )

    def plot(self, word: str) -> Figure:
        """A word's senses or effect over time, and its frequency. Save it with `savefig`."""
        drawn = "frequencies", "timeline", "words", "senses"
        tables = [name for name in drawn if name in self.tables]
        frequencies = self.table("frequencies")
        if frequencies.empty:
            raise InputError("A figure shows a word over time, and this study has one period.")
        name = self._spelling(
            word, frequencies["word"], "has under five uses, and is not in `words.list`"
        )
        rows = {table: (each := self.table(table))[each["word"] == name] for table in tables}
        return draw_word(name, self.provenance["derived"]["periods"], **rows)

    def _spelling(self, word: str, known: pd.Series, otherwise: str) -> str:
        words = set(known)
        for name in (word, self._definition.word_of(word)):
            if name in words:
                return name
        near = ", ".join(difflib.get_close_matches(word.lower(), sorted(words), 5)) or "none"
        raise UnknownWordError(f"{word!r} {otherwise}. Near spellings: {near}.")

    def senses_of(self, word: str) -> pd.DataFrame:
        """A row for each sense: its label, its share in each period or group, and quotations."""
        senses, uses = self.table("senses"), self.table("sense_uses")
        own = senses[
            senses["word"]
            == self._spelling(
                word,
                senses["word"],
                "has no senses: it is too rare, or was not encoded (`words.list` adds it)",
            )
        ]
        spans = [
            ", ".join(
                part for part in (group, pd.notna(first) and label((int(first), int(last)))) if part
            )
            for group, first, last in own.fillna({"group": ""})[
                ["group", "period", "last_year"]
            ].to_numpy()
        ]
        shares = own.assign(span=spans).pivot_table("share", "sense", "span", sort=False)
        uses = uses[uses["word"] == own["word"].iloc[0]].set_index("sense")
        quoted, earliest = uses["before"] + uses["match"] + uses["after"], uses["earliest"]
        return (
            own.groupby("sense")[["label", "like"]]
            .first()
            .join(shares)
            .assign(
                typical=quoted.groupby("sense").first(),
                earliest=quoted[earliest],
                earliest_year=uses["year"][earliest],
            )
        )

    @property
    def _definition(self) -> WordDefinition:
        return WordDefinition(**self.provenance.get("derived", {}).get("word_definition", {}))

    def _recorded(self) -> list[str]:
        """Only the tables of the recorded run, since others may come from earlier settings."""
        return [name for name in self.provenance["files"] if name.endswith((".csv", ".parquet"))]

    def _file(self, name: str) -> Path:
        for file in (f"{name}.csv", f"{name}.parquet"):
            if file in self._recorded():
                path = self.folder / file
                if not path.exists() or digest_of(path) != self.provenance["files"][file]:
                    raise self._replaced(file)
                return path
        raise UnknownTableError(
            f"The last run in {self.folder} made no `{name}`. Run the study without a target, or "
            f"choose from: {', '.join(self.tables)}."
        )

    def _vectors_file(self) -> Path:
        for name in _VECTORS:
            if f"{name}.parquet" in self._recorded():
                return self._file(name)
        raise InputError(
            f"The last run in {self.folder} made no vectors. Run the study again, with the target "
            "`words` or with none."
        )

    def _replaced(self, name: str) -> InputError:
        return InputError(
            f"{self.folder / name} is no longer the file that {PROVENANCE} records: a later run "
            "replaced or removed it, or it was edited. Finish that run by giving the same command "
            "again, and load the folder anew. Read a file that you edited with pandas."
        )
