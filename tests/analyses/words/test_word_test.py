import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from helpers import generated_documents
from lexshift.analyses.words import statistic as word_test
from lexshift.analyses.words.calibration.summary import summarise
from lexshift.analyses.words.calibration.trials import null_trial, planted_trial
from lexshift.analyses.words.contexts import contributions, stacks
from lexshift.analyses.words.effect_slope import judge_conformity
from lexshift.analyses.words.statistic import Counts, effects
from lexshift.corpus.document import Document
from lexshift.corpus.segments import ngram_segments
from lexshift.corpus.selection import recode
from lexshift.corpus.tokens.forms import Forms
from lexshift.corpus.tokens.lexicon import Lexicon
from lexshift.corpus.tokens.sentences import into_sentences
from lexshift.design.planting import UnitText


def plain_effect(counts, is_later, corpus):
    """Steps 1 to 3 of the test for one word, as they are defined. `counts` has a row per block."""
    has = counts.sum(axis=1) > 0
    counts, is_later = counts[has], is_later[has]
    if min(is_later.sum(), (~is_later).sum()) < 2:
        return np.nan, np.nan
    x, a = counts / counts.sum(axis=1, keepdims=True), np.sqrt(counts.sum(axis=1))
    q = a @ x / a.sum()
    r = a[:, None] * (x - q) / np.sqrt((q + corpus) / 2)
    apart = 1 - np.eye(len(a))
    sides = [(~is_later, ~is_later), (is_later, is_later), (~is_later, is_later)]
    s, squares, w = (
        np.array([g @ (m * apart) @ h for g, h in sides])
        for m in (r @ r.T, (r @ r.T) ** 2, np.outer(a, a))
    )
    effect = s / w @ [1, 1, -2]
    return effect, effect / np.sqrt(squares / w**2 @ [2, 2, 4])


@given(st.integers(0, 10**6))
def test_effects_equal_the_definition_and_contexts_add_up_to_them(seed):
    rng = np.random.default_rng(seed)
    table = rng.poisson(2, (9, 4, 7)) * (rng.random((9, 4, 1)) < 0.8)  # blocks, words, contexts
    is_later = np.arange(9) >= 4
    counts = Counts(
        [sparse.csr_array(b.astype(np.uint32)) for b in table], is_later, np.full((2, 4), 99)
    )
    words, corpus = counts.testable(), table.sum(axis=(0, 1)) / table.sum()
    labellings = np.array([is_later, *(rng.permutation(is_later) for _ in range(3))])
    expected = [
        [plain_effect(table[:, word], labels, corpus) for labels in labellings] for word in words
    ]
    found = effects(counts, words, labellings)
    assert np.dstack(found) == pytest.approx(np.array(expected), nan_ok=True)
    parts = contributions(next(stacks(counts.blocks, words)), is_later, corpus)
    assert np.bincount(parts["word"], parts["contribution"]) == pytest.approx(found[0][:, 0])
    assert np.bincount(parts["word"], parts["share_b"]) == pytest.approx(1)


def test_each_value_is_standardised_by_the_others():
    raw = np.array([[3, 1, 2, np.nan, 6, 0], [1, 1, 1, 1, 1, 1]])
    z = word_test._standardised_by_the_others(raw)
    assert z[0, 0] == pytest.approx((3 - 2.25) / np.std([1, 2, 6, 0], ddof=1))
    assert z[0, 4] == pytest.approx((6 - 1) / np.std([1, 2, 0], ddof=1))
    assert not z[1].any()


@pytest.fixture(scope="module")
def text():
    """Documents whose words cluster: each has its own favourite phrases."""
    rng, rows = np.random.default_rng(0), generated_documents(years=range(1900, 1920))
    habits = [text + " ".join(rng.choice(text.split(". "), 10) + ".") * 4 for text in rows.text]
    forms = Forms()
    documents, *_ = forms.encode([Document("", 1900, habit) for habit in habits])
    lexicon = Lexicon(forms)
    segments = into_sentences(lexicon.words_of(documents))
    recode(segments, np.argsort(np.argsort(-lexicon.uses, kind="stable")))
    return UnitText(segments, segments.documents), int(segments.tokens.max()) + 1


@pytest.mark.parametrize("as_ngrams", [False, True])
def test_false_positives_are_one_in_twenty(text, as_ngrams):
    side, words = text
    if as_ngrams:
        grams = np.lib.stride_tricks.sliding_window_view(side.segments.tokens, 5).copy()
        years = np.repeat(side.units, side.segments.targets)[2:-2] // 2
        side = UnitText(ngram_segments(grams, np.full(len(grams), 3)), years)
    rates = pd.DataFrame(
        null_trial(side, words, np.random.default_rng(n)) for n in range(30)
    ).mean()
    assert rates[["p < .05", "p_peers < .05"]].between(0.035, 0.065).all()
    assert rates["any q < 0.1"] < 0.3


def test_planted_changes_are_found_better_than_by_cosine(text):
    trials = [
        planted_trial(*text, np.random.default_rng(n), {"svd": {}}).assign(trial=n)
        for n in range(6)
    ]
    table = summarise(pd.DataFrame({"x": [0]}), pd.concat(trials, ignore_index=True))
    value = table.groupby(["measure", "method"]).value.first()
    precision = value["average precision"]
    assert precision["word test"] > precision["ppmi"] > 99 / 2850  # the last is chance
    assert value["decoys: p_peers < .05", "word test"] < 0.15
    power = table.query("measure == 'power: in the top 5%' and method == 'word test'")
    assert power.groupby("size").value.mean().is_monotonic_increasing


@pytest.mark.parametrize(
    ("slope", "verdict"), [(-0.5, "survives"), (-0.1, "artefact"), (0.1, "absent")]
)
def test_the_effect_s_slope_is_judged_against_that_of_planted_changes(slope, verdict):
    rng = np.random.default_rng(0)
    x = stats.zscore(rng.normal(size=400))
    genuine, *controls = (
        np.array([x, 3 * (1 + s * x) + rng.normal(size=400)]) for s in [slope] + [-0.2] * 5
    )
    row = judge_conformity(genuine, controls, rng)
    assert row["verdict"] == verdict
    assert (row["beta_genuine"], row["beta_control"]) == pytest.approx((slope, -0.2), abs=0.05)
