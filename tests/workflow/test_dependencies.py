"""What a user installs against what a run imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import metadata, packages_distributions

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import compatible_tags, cpython_tags
from packaging.utils import canonicalize_name, parse_wheel_filename

from helpers import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PROJECT, GROUPS = PYPROJECT["project"], PYPROJECT["dependency-groups"]
MINORS = [
    minor for minor in range(30) if f"3.{minor}.0" in SpecifierSet(PROJECT["requires-python"])
]
# Snakemake needs both. The first is pure Python; the second takes a C compiler.
WITHOUT_WHEELS = {"connection-pool", "immutables"}
LINUX = [
    f"manylinux{version}_x86_64"
    for version in ("1", "2010", "2014", *(f"_2_{glibc}" for glibc in range(5, 35)))
]


def names(requirements):
    return {canonicalize_name(Requirement(each).name) for each in requirements}


SENSES = names(PROJECT["optional-dependencies"]["senses"])
SCRIPTS = list((ROOT / "workflow" / "scripts").iterdir())


def imported_in(folder):
    """The distributions that the Python files of this folder import."""
    paths = list((ROOT / folder).rglob("*.py"))
    modules = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    ours = {"lexshift", *(path.stem for path in [*(ROOT / folder).iterdir(), *SCRIPTS])}
    owners = {module: found[0] for module, found in packages_distributions().items()}
    found = {owners.get(module, module) for module in modules - ours - sys.stdlib_module_names}
    return {canonicalize_name(name) for name in found}


def locked_for(minor):
    """The locked packages that `uv run pytest` installs on Linux with this Python."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
    machine = {
        "python_full_version": f"3.{minor}.0",
        "python_version": f"3.{minor}",
        "sys_platform": "linux",
        "platform_machine": "x86_64",
    }
    project = next(each for each in packages if each["name"] == "lexshift")
    waiting = [*project["dependencies"], *project["dev-dependencies"]["dev"]]
    found = {}
    while waiting:
        wanted = waiting.pop()
        if "marker" in wanted and not Marker(wanted["marker"]).evaluate(machine):
            continue
        (package,) = (
            each
            for each in packages
            if each["name"] == wanted["name"] and wanted.get("version") in (None, each["version"])
        )
        for extra in wanted.get("extra", []):
            waiting += package["optional-dependencies"][extra]
        if package["name"] not in found:
            found[package["name"]] = package
            waiting += package.get("dependencies", [])
    return found.values()


def test_a_run_depends_on_exactly_what_it_imports():
    assert names(PROJECT["dependencies"]) | SENSES == imported_in("workflow")


def test_the_default_group_is_what_the_tests_add():
    added = imported_in("tests") - names(PROJECT["dependencies"])
    # pandas writes spreadsheets with openpyxl.
    assert names(GROUPS["dev"]) == (added - SENSES) | {"openpyxl"}


def test_the_readme_s_first_command_leaves_out_the_development_groups():
    first = re.search(r"```sh\n(.*)", (ROOT / "README.md").read_text())[1]
    assert "uv run --no-dev snakemake" in first
    assert PYPROJECT["tool"]["uv"].get("default-groups", ["dev"]) == ["dev"]


def test_the_newest_python_allowed_is_numba_s():
    classifiers = "\n".join(metadata("numba").get_all("Classifier"))
    assert MINORS[-1] == max(map(int, re.findall(r"Python :: 3\.(\d+)", classifiers)))


@pytest.mark.parametrize("minor", MINORS, ids="3.{}".format)
def test_the_locked_packages_have_wheels(minor):
    usable = {
        *cpython_tags((3, minor), [f"cp3{minor}"], LINUX),
        *compatible_tags((3, minor), f"cp3{minor}", LINUX),
    }
    to_build = {
        package["name"]
        for package in locked_for(minor)
        if not any(
            usable & parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
            for wheel in package.get("wheels", [])
        )
    }
    assert to_build <= WITHOUT_WHEELS
