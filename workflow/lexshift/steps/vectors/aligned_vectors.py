"""The genuine periods' dense vectors, each rotated onto the period after it."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexshift.store.arrays import VocabularyFile, read_rows
from lexshift.store.corpus import PlanFile
from lexshift.store.files import atomic
from lexshift.vectors.change import normalised_rows, procrustes

_SCHEMA = pa.schema(
    {
        "representation": pa.string(),
        "period": pa.int16(),
        "word": pa.string(),
        "vector": pa.list_(pa.float32()),
    }
)


def run(
    representations: list[str],
    vectors: list[Path],
    plan: PlanFile,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    periods = [period[0] for period in plan.periods]
    with atomic(out) as scratch, pq.ParquetWriter(scratch, _SCHEMA, use_dictionary=False) as writer:
        for name, paths in zip(
            representations, np.split(np.array(vectors), len(representations)), strict=True
        ):
            later = None
            for period, path in zip(periods[::-1], paths[::-1], strict=True):
                rows = normalised_rows(read_rows(path, vocabulary.analysed))
                later = rows if later is None else rows @ procrustes(rows, later)
                ids = np.flatnonzero(rows.any(axis=1))
                listed = pa.FixedSizeListArray.from_arrays(later[ids].ravel(), rows.shape[1])
                words = [vocabulary.words[index] for index in ids]
                writer.write_table(
                    pa.table(
                        [[name] * len(ids), [period] * len(ids), words, listed], _SCHEMA.names
                    ).cast(_SCHEMA)
                )
