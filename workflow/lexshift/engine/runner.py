"""Calls a step's `run` function: `launch.py RECIPE wildcard=value... --flag file...`.

Its arguments are the recipe's settings and plugins, the wildcards that it has parameters for, and
the files. Each text becomes the type that `run` declares, or is read by the function that an
`Annotated` type carries.

A job with the wildcard `batch` calls `run` for each `key` in it. Of batches, a list gets all
files, and any other parameter the file of that key, or in a job without keys the first. A list
of lists has a list for each folder.
"""

import importlib
import inspect
import json
import sys
import traceback
import typing
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import groupby, takewhile
from pathlib import Path
from types import UnionType
from typing import Any

from lexshift.errors import InputError
from lexshift.store.batches import files_in, is_batch, keys_in
from lexshift.store.files import atomic


def main(arguments: list[str]) -> int:
    """Run the step. On failure, the last line printed is the cause, for the terminal."""
    recipe_file = Path(arguments[0])
    try:
        recipe = json.loads(recipe_file.read_text("utf-8"))
        run = importlib.import_module(recipe["step"]).run
        plugins = {role: importlib.import_module(name) for role, name in recipe["plugins"].items()}
        _retire_other_recipes(recipe_file)
        _call(run, _by_name(arguments[1:]), recipe["settings"] | plugins)
        _retire_other_recipes(recipe_file)
    except InputError as error:
        cause = str(error)
    except Exception as error:
        traceback.print_exc()
        cause = f"{type(error).__name__}: {error}"
    else:
        return 0
    print("error:", " ".join(cause.split()), file=sys.stderr)
    return 1


def _retire_other_recipes(current: Path) -> None:
    """Going back to an older recipe must write it anew, so that it is newer than our outputs."""
    for other in current.parent.glob("*.json"):
        if other != current:
            other.unlink(missing_ok=True)


class _Arguments(typing.NamedTuple):
    wildcards: dict[str, str]
    files: dict[str, list[Path]]


def _by_name(arguments: list[str]) -> _Arguments:
    wildcards = dict(text.split("=", 1) for text in takewhile(lambda a: a[:2] != "--", arguments))
    found = _Arguments(wildcards, {})
    for argument in arguments[len(wildcards) :]:
        if argument.startswith("--"):
            files = found.files[argument[2:].replace("-", "_")] = []
        else:
            files.append(Path(argument))
    return found


def _call(run: Any, arguments: _Arguments, settings: dict[str, Any]) -> None:
    kinds = {name: each.annotation for name, each in inspect.signature(run).parameters.items()}
    shared = {
        name: kinds[name](text) for name, text in arguments.wildcards.items() if name in kinds
    }
    by_key: dict[str, dict[int, Path]] = {}
    for name, paths in arguments.files.items():
        if typing.get_origin(kinds[name]) is list:
            shared[name] = _listed(kinds[name], paths)
        elif is_batch(paths[0]):
            by_key[name] = {key: file for path in paths for key, file in files_in(path).items()}
        else:
            (path,) = paths
            shared[name] = _typed(kinds[name], path)
    if "batch" not in arguments.wildcards:
        firsts = {name: _typed(kinds[name], files[min(files)]) for name, files in by_key.items()}
        run(**settings, **shared, **firsts)
        return
    with ExitStack() as whole_or_not_at_all:
        for name in filter(_is_output, by_key):
            scratch = whole_or_not_at_all.enter_context(atomic(arguments.files[name][0]))
            by_key[name] = {key: scratch / file.name for key, file in by_key[name].items()}
        for key in keys_in(arguments.wildcards["batch"]):
            own = {name: _typed(kinds[name], files[key]) for name, files in by_key.items()}
            run(**settings, **shared, **own, key=key)


def _is_output(name: str) -> bool:
    return name.rpartition("_")[2] == "out"


def _listed(kind: Any, paths: Iterable[Path]) -> list[Any]:
    (item,) = typing.get_args(kind)
    if typing.get_origin(item) is list:
        return [_listed(item, group) for _, group in groupby(paths, lambda path: path.parent)]
    return [_typed(item, file) for path in paths for file in _files(path)]


def _files(path: Path) -> list[Path]:
    return list(files_in(path).values()) if is_batch(path) else [path]


def _typed(kind: Any, path: Path) -> Any:
    if isinstance(kind, UnionType):  # a file that not every rule has
        kind, _ = typing.get_args(kind)
    return kind.__metadata__[0](path) if hasattr(kind, "__metadata__") else kind(path)
