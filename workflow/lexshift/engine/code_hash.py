"""What a step's code is, for deciding whether it must run again."""

import ast
import functools
import hashlib
import importlib.metadata
import importlib.util
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from lexshift.ownership import digest_of
from lexshift.store.files import read_json, write_json

PACKAGE = Path(__file__).parents[1]
_DISTRIBUTIONS = {
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
    "PIL": "pillow",
    "dateutil": "python-dateutil",
    "python_calamine": "python-calamine",
}
_PARSED: dict[Path, tuple[str, list[str]]] = {}


def code_identity(modules: Iterable[str]) -> dict[str, str]:
    """A hash of each of our modules that these import, and the version of each library.

    Comments, docstrings and formatting do not count.
    """
    identity: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        library = name.partition(".")[0]
        if name in identity or library in sys.stdlib_module_names:
            continue
        if library != PACKAGE.name:
            identity[library] = library_version(library)
        elif path := _source(name):
            identity[name], imports = _PARSED.get(path) or _parse(path)
            # The top package holds only the notebook API, which no step uses.
            waiting += [*imports, name.rpartition(".")[0]] if name.count(".") > 1 else imports
    return dict(sorted(identity.items()))


def libraries() -> dict[str, str]:
    """The version of every library that the package imports, by its distribution's name."""
    return {
        _DISTRIBUTIONS.get(name, name): version
        for name, version in package_identity().items()
        if not name.startswith(PACKAGE.name)
    }


def template_identity() -> dict[str, str]:
    """Hashes of the report's pages, styles and scripts, and of the modules that they use."""
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".html", ".css", ".js")]
    used = re.findall(r"module\(\W*([\w.]+)", "".join(path.read_text("utf-8") for path in files))
    hashes = {str(path.relative_to(PACKAGE)): digest_of(path)[:16] for path in files}
    return hashes | code_identity(f"lexshift.{name}" for name in used)


def package_identity() -> dict[str, str]:
    modules = (path.relative_to(PACKAGE.parent).with_suffix("") for path in PACKAGE.rglob("*.py"))
    return code_identity(".".join(module.parts) for module in modules)


@functools.cache
def _source(name: str) -> Path | None:
    base = PACKAGE.parent.joinpath(*name.split("."))
    return next((p for p in (base.with_suffix(".py"), base / "__init__.py") if p.is_file()), None)


@functools.cache
def library_version(library: str) -> str:
    try:
        return importlib.metadata.version(_DISTRIBUTIONS.get(library, library))
    except importlib.metadata.PackageNotFoundError:
        return "not installed"  # it belongs to an extra


def recall_modules(memo: Path) -> None:
    """Parsing them all takes a second, so `memo` keeps the outcome until any file changes."""
    paths = sorted(PACKAGE.rglob("*.py"))
    state = [sys.version, *(f"{path.relative_to(PACKAGE)} {digest_of(path)}" for path in paths)]
    noted = read_json(memo) if memo.exists() else {}
    if noted.get("state") != state:
        write_json(memo, noted := {"state": state, "modules": list(map(_parse, paths))})
    _PARSED.update(zip(paths, noted["modules"], strict=True))


def _parse(path: Path) -> tuple[str, list[str]]:
    """The module's hash, and every name that it imports, inside functions too."""
    tree = ast.parse(path.read_bytes(), path)
    package, imports = ".".join(path.parent.relative_to(PACKAGE.parent).parts), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            imports += [module, *(f"{module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
    return hashlib.sha256(ast.unparse(tree).encode()).hexdigest()[:16], imports


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
