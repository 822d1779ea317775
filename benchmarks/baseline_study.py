"""The `paper` target in one script, from the baselines. It keeps everything in memory."""

import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.linalg import orthogonal_procrustes
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

import baselines
from baselines import Text
from inputs import documents_of
from lexshift.analyses.paper.models import MODELS
from lexshift.config.study import Study
from lexshift.corpus.vocabulary import Vocabulary, choose_vocabulary
from lexshift.design.periods import DRAWS_IN_POOL, make_plan
from lexshift.vectors.noise import mean_of, running_total, well_sampled
from lexshift.vectors.ppmi import ppmi
from lexshift.vectors.prototypicality import WORDS_PER_CLUSTER
from lexshift.vectors.skipgram import passes_for
from lexshift.vectors.space import WINDOW, dimensions_for
from skipgram import gensim_baseline


class BaselineStudy:
    def __init__(self, study: Study, folder: Path) -> None:
        self.study, self.folder = study, folder
        self.rng = np.random.default_rng(study.seed)
        self.seconds = Counter[str]()
        self._solvers: dict[str, Any] = {}

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        began = time.process_time()
        yield
        self.seconds[stage] += time.process_time() - began

    def run(self) -> pd.DataFrame:
        """The correlations of Figures 1 and 3. Their cost is left in `seconds`."""
        bins, pool = self._bins()
        noise = self._noise(bins.pop("subsample"), pool)
        change = pd.concat([self._change(name, texts) for name, texts in bins.items()])
        with self._timed("mixed models"):
            for _, rows in change.groupby(["condition", "representation"]):
                for model in MODELS:
                    used = rows.dropna(subset=list(model.predictors))
                    values = used[[*model.predictors, "distance"]]
                    scores = ((values - values.mean()) / values.std()).to_numpy()
                    baselines.mixed_model(scores[:, :-1], scores[:, -1], used[model.group])
        with self._timed("figures"):
            clouds = pd.concat([noise, change]).groupby(["representation", "condition"])
            self._draw([rows for key, rows in clouds if "svd" in key or "subsample" in key])
            r = clouds.apply(lambda rows: rows["distance"].corr(rows["frequency"]))
        return r.rename("r").reset_index()

    def _bins(self) -> tuple[dict[str, list[Text]], Text]:
        with self._timed("read"):
            documents = documents_of(self.study.corpus.path or self.study.corpus.source)
            texts = [document.text for document in documents]
        pattern = baselines.pattern_for(texts)
        with self._timed("read"):
            text, words, owners = baselines.tokenise(texts, pattern)
            years = np.array([document.year for document in documents], np.int16)[owners]
        with self._timed("bins"):
            sizes = {year: size for year, size in enumerate(np.bincount(years).tolist()) if size}
            plan = make_plan(sizes, self.study.periods or [], None)
            genuine = [
                self._deal(text.where((first <= years) & (years <= last)), plan.size, 1)[0]
                for first, last in plan.periods
            ]
            pool = text.where((plan.pool[0][0] <= years) & (years <= plan.pool[-1][1]))
            tokens = np.concatenate([period.tokens for period in genuine])
            self.vocabulary: Vocabulary
            self.vocabulary = choose_vocabulary(
                words,
                np.bincount(tokens, minlength=len(words)),
                len(genuine),
                **self.study.section("vocabulary"),
            )
            pool, *genuine = (
                Text(self.vocabulary.new_ids[t.tokens], t.sentences) for t in (pool, *genuine)
            )
            whole = Text(
                self.vocabulary.new_ids[tokens], np.concatenate([t.sentences for t in genuine])
            )
            size = self.study.subsamples.size or len(pool.tokens) // DRAWS_IN_POOL
            draws = [self._deal(pool, size, 1)[0] for _ in range(self.study.subsamples.count)]
            shuffle = self._deal(whole, plan.size, len(genuine))
        return {"genuine": genuine, "shuffle": shuffle, "subsample": draws}, pool

    def _deal(self, text: Text, size: int, count: int) -> list[Text]:
        """Bins of about `size` tokens, each with its sentences in a random order."""
        starts = np.flatnonzero(np.diff(text.sentences, prepend=-1))
        order = self.rng.permutation(len(starts))
        lengths = np.diff(starts, append=len(text.tokens))[order]
        ends = np.cumsum(lengths)
        bins = []
        for first, last in pairwise(np.searchsorted(ends, size * np.arange(count + 1), "right")):
            own = lengths[first:last]
            shifts = starts[order[first:last]] - (np.cumsum(own) - own)
            bins.append(text.where(np.repeat(shifts, own) + np.arange(own.sum())))
        return bins

    def _represent(self, text: Text, kind: str) -> dict[str, Any]:
        words, analysed = self.vocabulary.words, self.vocabulary.analysed
        dimensions = {
            name: dimensions_for(asked, analysed, name)
            for name, asked in self.study.dimensions().items()
        }
        with self._timed("counts and PPMI"):
            found: dict[str, Any] = {"counts": baselines.counts(text, len(words))}
            found["ppmi"] = ppmi(found["counts"])
        found["svd"] = self._svd(found["ppmi"], dimensions["svd"], kind)
        if "sgns" in dimensions:
            with self._timed("SGNS"):
                known, path = text.where(text.tokens >= 0), self.folder / "sentences.txt"
                spelt = np.array(words, object)[known.tokens]
                lines = np.split(spelt, np.flatnonzero(np.diff(known.sentences)) + 1)
                path.write_text("\n".join(map(" ".join, lines)), "utf-8")
                passes = passes_for(len(text.tokens), WINDOW)
            found["sgns"], cost = gensim_baseline(
                path, words[:analysed], dimensions["sgns"], passes, self.study.seed
            )
            self.seconds["SGNS"] += cost.seconds
        return found

    def _svd(self, matrix: Any, dimensions: int, kind: str) -> np.ndarray:
        """The solvers race on the first bin of each size. Only the winner's time counts."""
        results = []
        for solver in self._solvers.get(kind, baselines.SVD_SOLVERS):
            began = time.process_time()
            used = np.flatnonzero(np.diff(matrix.indptr))
            vectors = np.zeros((matrix.shape[0], dimensions), np.float32)
            vectors[used] = solver(matrix[used][:, np.unique(matrix.indices)], dimensions)
            results.append((time.process_time() - began, solver, vectors))
        seconds, solver, vectors = min(results, key=lambda result: result[0])
        self._solvers[kind] = [solver]
        self.seconds["SVD"] += seconds
        return vectors

    def _unit_rows(self, found: dict[str, Any]) -> dict[str, Any]:
        return {
            name: normalize(found[name][: self.vocabulary.analysed].astype(np.float32))
            for name in self.study.representations
        }

    def _frequency(self, text: Text) -> np.ndarray:
        uses = np.bincount(text.tokens + 1, minlength=len(self.vocabulary) + 1)
        return uses[1 : self.vocabulary.analysed + 1] / len(text.tokens)

    def _noise(self, draws: list[Text], pool: Text) -> pd.DataFrame:
        spaces = [self._unit_rows(self._represent(draw, "draw")) for draw in draws]
        frequency, frames = self._frequency(pool), []
        with self._timed("pairs of subsamples"):
            for name in self.study.representations:
                distances = (_distance(a[name], b[name]) for a, b in combinations(spaces, 2))
                mean = mean_of(running_total(distances, len(frequency)))
                mean[~well_sampled(frequency, len(draws[0].tokens))] = np.nan
                frames.append(_logged(mean, frequency, representation=name, condition="subsample"))
        return pd.concat(frames)

    def _change(self, condition: str, periods: list[Text]) -> pd.DataFrame:
        frames, analysed = [], self.vocabulary.analysed
        bins = ((text, self._represent(text, "period")) for text in periods)
        for period, ((text, earlier), (_, later)) in enumerate(pairwise(bins)):
            columns = {"condition": condition, "period": period, "word": np.arange(analysed)}
            with self._timed("polysemy"):
                columns["polysemy"] = baselines.polysemy(earlier["ppmi"], analysed)
            with self._timed("k-means"):
                points = normalize(earlier["svd"][:analysed])
                fit = KMeans(analysed // WORDS_PER_CLUSTER, n_init=1, random_state=0).fit(points)
                centres = normalize(fit.cluster_centers_)[fit.labels_]
                columns["prototypicality"] = 1 - np.einsum("ij,ij->i", points, centres)
            with self._timed("change"):
                a, b, frequency = *map(self._unit_rows, (earlier, later)), self._frequency(text)
                frames += [
                    _logged(_distance(a[name], b[name]), frequency, representation=name, **columns)
                    for name in a
                ]
        return pd.concat(frames)

    def _draw(self, clouds: list[pd.DataFrame]) -> None:
        figure = Figure(figsize=(3 * len(clouds), 3))
        for axes, rows in zip(figure.subplots(1, len(clouds)), clouds, strict=True):
            axes.plot(rows["frequency"], rows["distance"], ",", rasterized=True)
        for suffix in ("pdf", "png"):
            figure.savefig(self.folder / f"figures.{suffix}")


def _distance(earlier: Any, later: Any) -> np.ndarray:
    if isinstance(earlier, np.ndarray):
        present = earlier.any(axis=1) & later.any(axis=1)
        rotation, _ = orthogonal_procrustes(earlier[present], later[present], check_finite=False)
        cosines = np.einsum("ij,ij->i", earlier @ rotation, later)
    else:
        present = (np.diff(earlier.indptr) > 0) & (np.diff(later.indptr) > 0)
        cosines = earlier.multiply(later).sum(axis=1)
    return np.where(present, 1 - cosines, np.nan)


def _logged(distance: np.ndarray, frequency: np.ndarray, **columns: Any) -> pd.DataFrame:
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = {"distance": np.log(distance), "frequency": np.log(frequency)}
    return pd.DataFrame(logs | columns)[np.isfinite(logs["distance"] + logs["frequency"])]


def run_baseline(study: Study) -> tuple[Counter[str], pd.DataFrame]:
    """The CPU seconds of each stage, and the correlations of change with frequency."""
    with tempfile.TemporaryDirectory() as folder:
        baseline = BaselineStudy(study, Path(folder))
        return baseline.seconds, baseline.run()
