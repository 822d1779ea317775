import numpy as np
import pytest

from lexshift.analyses.cloud.neighbourhoods import neighbourhoods
from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.corpus.vocabulary import Vocabulary
from lexshift.errors import InputError
from lexshift.randomness import stream
from lexshift.vectors import skipgram


def of_words_in_the_same_contexts():
    segments = Segments.of([[0, 1, word, 2, 3] for word in range(4, 200)], [20] * 196, 2)
    vocabulary = Vocabulary(list(map(str, range(200))), 200, np.arange(200), np.ones(200))
    return neighbourhoods(segments, vocabulary, np.array([], int), stream(0))


def test_a_bin_whose_vectors_collapse_has_no_neighbours(capsys):
    neighbours, similarities = of_words_in_the_same_contexts()
    assert (neighbours == NO_WORD).all()
    assert np.isnan(similarities).all()
    assert "collapsed" in capsys.readouterr().out


def test_any_other_fault_stops_the_job_so_that_it_runs_again(monkeypatch):
    def without_a_cache(*_):
        raise InputError("The cache folder cannot be made.")

    monkeypatch.setattr(skipgram, "_run_passes", without_a_cache)
    with pytest.raises(InputError, match="cache folder"):
        of_words_in_the_same_contexts()
