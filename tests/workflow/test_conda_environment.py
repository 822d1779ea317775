"""The files in envs/ against pyproject.toml and against what the steps import."""

import tomllib
from importlib.metadata import packages_distributions

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from helpers import ROOT
from lexshift.engine.code_hash import PACKAGE, code_identity

ONLY_FOR_THE_ENGINE = {
    "psutil",
    "pydantic",
    "pyyaml",
    "snakemake",
    "snakemake-interface-logger-plugins",
    "tqdm",
}

ENVIRONMENT = yaml.safe_load((ROOT / "envs" / "lexshift.yaml").read_text())
*FROM_CONDA, FROM_PIP = ENVIRONMENT["dependencies"]


def versions(requirements):
    return {
        canonicalize_name(each.name): str(each.specifier) for each in map(Requirement, requirements)
    }


LISTED = versions(FROM_CONDA + FROM_PIP["pip"])
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRA = versions(PROJECT["optional-dependencies"]["senses"])


def test_it_asks_for_the_project_s_versions():
    wanted = versions([*PROJECT["dependencies"], f"python{PROJECT['requires-python']}", "pip"])
    assert {name: wanted[name] for name in wanted.keys() - ONLY_FOR_THE_ENGINE} == LISTED
    assert ENVIRONMENT["channels"] == ["conda-forge"]


def test_the_senses_environment_adds_the_extra():
    *from_conda, from_pip = yaml.safe_load((ROOT / "envs" / "senses.yaml").read_text())[
        "dependencies"
    ]
    assert versions(from_conda + from_pip["pip"]) == LISTED | EXTRA


def test_it_holds_every_library_that_a_step_imports():
    modules = [
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for path in PACKAGE.glob("*/**/*.py")
        if path.relative_to(PACKAGE).parts[0] not in ("config", "engine")
        and path.name != "settings.py"
    ]
    owners = packages_distributions()
    needed = {
        canonicalize_name(owner)
        for library in code_identity(modules)
        if not library.startswith(PACKAGE.name)
        for owner in owners.get(library, [])[:1]
    }
    assert needed <= LISTED.keys() | EXTRA.keys()
