"""Stops a run, before it touches anything, if it would cost the user a file or a study."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, count
from pathlib import Path
from typing import Any

from lexshift import ownership
from lexshift.config.study import Study
from lexshift.errors import InputError
from lexshift.store.files import read_json, write_json

_CORPUS_RECORD = Path(ownership.RECEIPTS, "corpus.json")
_IN_STORED_CORPUS = re.compile(
    r"(account|left_out)\.json|(words|shards|years/-?\d+)\.npz|documents\.parquet|texts\.bin"
    r"|(.*/)?\.(snakemake_timestamp|DS_Store)"
)


def claim_folders(study: Study) -> None:
    """Mark the working folder as lexshift's, unless the study's folders are the user's."""
    work, results = Path("work", study.name), Path("results", study.name)
    for setting, path in study.paths().items():
        for folder in (work, results):
            if Path(path).resolve() == folder.resolve():
                cause = f"`{setting}` is {folder}/, where this study would write its own files."
                raise _taken(study, cause)
    if ownership.is_work_folder(work):
        stored = work / "corpus"
        files = (file for file in stored.rglob("*") if not file.is_dir())
        theirs = [f for f in files if not _IN_STORED_CORPUS.fullmatch(str(f.relative_to(stored)))]
    else:
        theirs = [entry for entry in work.glob("*") if entry.name != ".DS_Store"]
    if theirs:
        cause = f"lexshift did not make {min(theirs)}, and needs {work}/ for its own files."
        raise _taken(study, cause, "move what is yours out of that folder")
    if results.is_dir() and not (results / ownership.RECEIPTS).exists():
        for name, digest in ownership.made_in(results).items():
            ownership.write_receipt(results / name, digest)
    work.mkdir(parents=True, exist_ok=True)
    (work / ownership.WORK_MARK).touch()


def require_own_results(study: Study, is_output: Callable[[str], bool]) -> None:
    """Refuse a file that has the name of a result, and is not as lexshift left it."""
    results = Path("results", study.name)
    made = ownership.receipts_in(results)
    for file in sorted(results.glob("*")):
        if file.name != ownership.PROVENANCE and not is_output(str(file)):
            continue
        if file.name not in made or not file.is_file():
            cause = f"lexshift did not make {file}, and would overwrite it."
            raise _taken(study, cause, "rename that file")
        if ownership.digest_of(file) != made[file.name]:
            raise InputError(
                f"{file} was changed after lexshift made it, and a run would overwrite the "
                "changes. Rename the file to keep them, or delete it."
            )


def fingerprints(corpus: Mapping[str, Any], checksums: Iterable[str]) -> list[str]:
    """Two corpora are one if they share any of these: the place, or the contents."""
    if path := corpus.get("path"):
        real = Path(path).resolve()
        traits = [str(real), os.path.relpath(real), *checksums]
    else:
        traits = [f"source {corpus['source']} {corpus.get('collection')}"]
    # Hashed, since they are kept with the results and a place may name a home folder.
    return [hashlib.sha256(os.fsencode(trait)).hexdigest()[:16] for trait in traits]


def require_same_corpus(study: Study, prints: list[str]) -> None:
    results = Path("results", study.name)
    if not any((results / name).exists() for name in ownership.receipts_in(results)):
        return
    if (results / _CORPUS_RECORD).exists():
        earlier = read_json(results / _CORPUS_RECORD)
    elif record := ownership.provenance_in(results):
        earlier = fingerprints(record["config"]["corpus"], record["checksums"].values())
    else:  # a first run of 0.1.0 that did not finish
        recipes = map(read_json, Path("work", study.name).glob("recipes/read_documents/*.json"))
        read = [(each["settings"]["reading"], each["depends_on"]) for each in recipes]
        earlier = [mark for corpus, sums in read if corpus for mark in fingerprints(corpus, sums)]
    if earlier and not set(earlier) & set(prints):
        cause = f"{results}/ holds the results of another corpus."
        raise _taken(study, cause, "delete that folder to replace them")


def record_corpus(study: Study, prints: list[str]) -> None:
    write_json(Path("results", study.name, _CORPUS_RECORD), prints)


def _taken(study: Study, cause: str, other_remedy: str = "") -> InputError:
    name = _free_name(study)
    return InputError(
        f"{cause} Give this study another name, with `--name {name}` or `name: {name}` in its "
        f"config{f', or {other_remedy}' if other_remedy else ''}."
    )


def _free_name(study: Study) -> str:
    """After the folder that holds the corpus, as in `us-speeches`, or else numbered."""
    folder = Path(study.corpus.path or "").parent.name
    by_folder = [f"{folder}-{study.name}"] * (folder.isalnum() and folder != Path.home().name)
    names = chain(by_folder, (f"{study.name}-{number}" for number in count(2)))
    plain = (re.sub(r"[^\w.-]+", "-", name) for name in names)
    return next(n for n in plain if not any(Path(top, n).exists() for top in ("work", "results")))
