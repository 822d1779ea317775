"""Numba's cache must never serve code that has since been edited."""

import ast
import os
import subprocess
import sys

from helpers import ROOT

PACKAGE = ROOT / "workflow" / "lexshift"


def test_an_edit_to_an_imported_number_reaches_the_kernel(tmp_path):
    (tmp_path / "user.py").write_text(
        "from numbers_of_mine import STEP\nfrom lexshift.numerics.kernel import kernel\n"
        "@kernel\ndef step():\n    return STEP\nprint(step())\n"
    )
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    for value in (1, 2):
        (tmp_path / "numbers_of_mine.py").write_text(f"STEP = {value}\n")
        printed = subprocess.check_output([sys.executable, tmp_path / "user.py"], env=env)
        assert int(printed) == value


def test_kernels_use_nothing_from_other_files_that_the_cache_would_miss():
    checked = 0
    for path in PACKAGE.rglob("*.py"):
        tree = ast.parse(path.read_text())
        foreign = {
            alias.name
            for node in tree.body
            if isinstance(node, ast.ImportFrom) and node.module.startswith("lexshift")
            if not node.module.startswith("lexshift.numerics.kernel")
            for alias in node.names
        }
        for node in ast.walk(tree):
            if "kernel" in map(ast.unparse, getattr(node, "decorator_list", [])):
                parts = (part for line in node.body for part in ast.walk(line))
                names = {part.id for part in parts if isinstance(part, ast.Name)}
                assert all(name.isupper() for name in names & foreign), (path, node.name)
                checked += 1
    assert checked > 20


def test_jobs_that_start_together_compile_once_and_later_ones_skip_the_compiler(tmp_path):
    (tmp_path / "user.py").write_text(
        "import sys, numpy as np\nfrom lexshift.numerics.kernel import kernel\n"
        "@kernel\ndef total():\n    return np.full(2, 3.0)[0]\n"
        "print(total(), len(total.compiled.stats.cache_misses), 'numba.np.linalg' in sys.modules)\n"
    )
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    command = [sys.executable, tmp_path / "user.py"]
    jobs = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    printed = sorted(job.communicate()[0].strip() for job in jobs)
    assert printed == ["3.0 0 False", "3.0 0 False", "3.0 1 True"]
