"""The word test's false positives and power.

uv run python benchmarks/word_calibration.py CORPUS --years 1980 1989 --plantings 10
uv run python benchmarks/word_calibration.py sotu --unit president
uv run python benchmarks/word_calibration.py CORPUS --years 1980 1989 --ngrams
"""

import argparse

import numpy as np
import pandas as pd

from inputs import documents_of, ranked
from lexshift.analyses.words.calibration.summary import summarise
from lexshift.analyses.words.calibration.trials import null_trial, planted_trial
from lexshift.corpus.segments import NO_WORD, Segments, ngram_segments
from lexshift.design.planting import UnitText
from lexshift.randomness import stream


def as_ngrams(segments: Segments) -> UnitText:
    """Every 5-gram inside a sentence, with its year as its unit."""
    sentence = np.repeat(np.arange(len(segments)), segments.targets)
    windows = np.lib.stride_tricks.sliding_window_view(segments.tokens, 5)
    whole = (sentence[:-4] == sentence[4:]) & (windows[:, 2] != NO_WORD)
    return UnitText(
        ngram_segments(windows[whole], np.ones(whole.sum())), segments.years[sentence[:-4][whole]]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--years", type=int, nargs=2, default=(0, 9999))
    parser.add_argument("--unit", help="a metadata column (default: the document)")
    parser.add_argument("--ngrams", action="store_true", help="as 5-grams, with years as units")
    parser.add_argument("--splits", type=int, default=100)
    parser.add_argument("--plantings", type=int, default=0)
    options = parser.parse_args()
    first, last = options.years
    documents = [each for each in documents_of(options.corpus) if first <= each.year <= last]
    segments, words = ranked(documents)
    labels = [each.metadata[options.unit] if options.unit else each.id for each in documents]
    units = np.unique(labels, return_inverse=True)[1][segments.documents]
    text = as_ngrams(segments) if options.ngrams else UnitText(segments, units)
    print(f"{len(np.unique(text.units)):,} units, {text.segments.size:,} tokens")

    nulls = pd.DataFrame(
        null_trial(text, len(words), stream(n, "split")) for n in range(options.splits)
    )
    print(nulls.mean().to_string(), flush=True)
    if options.plantings:
        trials = (
            planted_trial(text, len(words), stream(n, "plant"), {"svd": {}}).assign(trial=n)
            for n in range(options.plantings)
        )
        table = summarise(nulls, pd.concat(trials, ignore_index=True))
        print(table[table["size"].isna()].dropna(axis=1).to_string(index=False))


if __name__ == "__main__":
    main()
