"""Adding an analysis as CONTRIBUTING.md says, and using the workflow as a module."""

import re
import shutil
import subprocess
import sys

import pytest

import lexshift
from helpers import RELEASE, ROOT, SMALL_STUDY, copy_of_the_workflow, run_snakemake, write_study


@pytest.fixture
def extended(tmp_path):
    """A copy of the workflow with the guide's example: each block names its file in line one."""
    root = copy_of_the_workflow(tmp_path / "code")
    guide = (ROOT / "CONTRIBUTING.md").read_text()
    for name, text in re.findall(r"(?s)```\w+\n\{?# (workflow/\S+)[^\n]*\n(.*?)```", guide):
        (file := root / name).parent.mkdir(exist_ok=True)
        if file.exists():
            text = file.read_text().replace("ANALYSES = {\n", "ANALYSES = {\n" + text)
        file.write_text(text)
    return root


def test_the_guide_s_analysis_is_off_until_configured_and_then_joins_the_report(
    small_run, extended, tmp_path
):
    folder = shutil.copytree(small_run, tmp_path / "study")
    assert "longest" not in run_snakemake(folder, "-n", root=extended).stdout
    assert "rule longest_words" in run_snakemake(folder, "longest", "-n", root=extended).stdout

    write_study(folder, SMALL_STUDY | {"longest": {"count": 2}})
    terminal = run_snakemake(folder, root=extended).stderr
    results = folder / "results" / "speeches"
    assert sorted(lexshift.load(results).longest.word) == ["gaslight", "wireless"]
    assert "The longest word is wireless." in terminal
    assert "<li>gaslight</li>" in (results / "report.html").read_text()
    for name in ("logs/longest_words.log", "timings/longest_words.tsv"):
        assert (folder / "work" / "speeches" / name).exists()


def test_a_rule_may_ask_for_threads_a_gpu_and_its_own_environment(small_run, extended, tmp_path):
    folder = shutil.copytree(small_run, tmp_path / "study")
    rules = extended / "workflow" / "rules" / "analyses" / "longest.smk"
    asks = 'threads: 2\n    resources: gpu=1, **cost()\n    conda: environment("extra")\n    shell:'
    rules.write_text(rules.read_text().replace("shell:", asks))
    with (extended / "Snakefile").open("a") as snakefile:
        snakefile.write(
            "\nprint(rules.longest_words.rule.conda_env, rules.longest_words.rule._group)"
        )
    step = extended / "workflow" / "lexshift" / "analyses" / "longest" / "step.py"
    step.write_text(
        step.read_text() + "    import numba; raise ValueError(numba.get_num_threads())"
    )
    done = run_snakemake(folder, "longest", "--verbose", root=extended, succeeds=False)
    assert "ValueError: 2" in (folder / "work/speeches/logs/longest_words.log").read_text()
    assert re.search(r"Provided resources:.*gpu=", done.stderr)
    assert "envs/extra.yaml None" in done.stdout


def test_another_workflow_uses_a_clone_as_its_module(tmp_path):
    root = copy_of_the_workflow(tmp_path / "lexshift")
    (root / "workflow" / "lexshift" / "__init__.py").write_text(
        (ROOT / "workflow" / "lexshift" / "__init__.py").read_text() + '__version__ = "clone"\n'
    )
    shutil.copy(RELEASE / "speeches.csv", tmp_path)
    example = re.search(r"(?s)```python\n(module .*?)```", (ROOT / "docs/running.md").read_text())[
        1
    ]
    (tmp_path / "Snakefile").write_text(example + '\nonsuccess: print("the importer\'s hook")\n')
    command = [sys.executable, "-m", "snakemake", "--cores", "2"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "the importer's hook" in done.stdout
    assert len((tmp_path / "top.csv").read_text().splitlines()) == 11
    assert lexshift.load(tmp_path / "results" / "speeches").provenance["code"]["version"] == "clone"
    assert not (tmp_path / "results" / "speeches" / "report.html").exists()
