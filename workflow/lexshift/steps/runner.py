"""Calls a step: `RECIPE --flag value...` becomes `run(**settings, flag=value)`."""

import importlib
import inspect
import json
import sys
import traceback
import typing
from pathlib import Path
from typing import Any

from lexshift.errors import InputError


def main(arguments: list[str]) -> int:
    """Run the step. On failure, the last line printed is the cause, for the terminal."""
    recipe_file = Path(arguments[0])
    try:
        recipe = json.loads(recipe_file.read_text("utf-8"))
        run = importlib.import_module(recipe["step"]).run
        plugins = {role: importlib.import_module(name) for role, name in recipe["plugins"].items()}
        _retire_other_recipes(recipe_file)
        run(**recipe["settings"], **plugins, **_flags(arguments[1:], run))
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


def _flags(arguments: list[str], run: Any) -> dict[str, Any]:
    """Flags as the types that `run` declares for them."""
    values: dict[str, list[str]] = {}
    for argument in arguments:
        if argument.startswith("--"):
            current = values[argument[2:].replace("-", "_")] = []
        else:
            current.append(argument)
    parameters = inspect.signature(run).parameters

    def typed(kind: Any, texts: list[str]) -> Any:
        if typing.get_origin(kind) is list:
            return [typing.get_args(kind)[0](text) for text in texts]
        (text,) = texts
        return kind(text)

    return {name: typed(parameters[name].annotation, texts) for name, texts in values.items()}
