"""The `lexshift` command, which launches the Snakefile that ships with the package."""

import argparse
import hashlib
import os
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from lexshift import __version__
from lexshift.config.locations import recalled
from lexshift.config.study import load_study
from lexshift.corpus.readers.dates import UndatedError, years_of
from lexshift.engine.guard import claim_folders
from lexshift.errors import InputError
from lexshift.registry import ANALYSES
from lexshift.store.files import write_text
from lexshift.user_cache import cache_folder
lazy from lexshift import concordance_command

_PACKAGE = Path(__file__).parent
# A wheel carries the workflow inside the package; a checkout has it around the package.
HOME = _PACKAGE / "pipeline" if (_PACKAGE / "pipeline").is_dir() else _PACKAGE.parents[1]
TARGETS = ", ".join([*ANALYSES, "export", "report"])


def main(arguments: list[str] | None = None) -> None:
    given = sys.argv[1:] if arguments is None else arguments
    ours = given[: given.index("--")] if "--" in given else given
    options, targets = _parser().parse_known_args(_with_periods_attached(ours))
    try:
        if unknown := [
            word for word in targets if word.startswith("-") or options.command != "run"
        ]:
            raise InputError(f"Unknown argument {unknown[0]}. See `lexshift {options.command} -h`.")
        if options.command == "init":
            _init(options.file, options.corpus)
        elif options.command == "concordance":
            concordance_command.run(options, _one_period(options.period))
        else:
            command = _snakemake(options, options.targets + targets) + given[len(ours) + 1 :]
            os.execv(sys.executable, command)
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lexshift", description="Measure how words change meaning, and how much is noise."
    )
    parser.add_argument("--version", action="version", version=f"lexshift {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    run = commands.add_parser(
        "run",
        help="run a study into results/<name>/, or resume it",
        epilog="Arguments after -- go to Snakemake.",
    )
    run.add_argument("study", help="a corpus (file or folder), a study.yaml or a provenance.json")
    run.add_argument("targets", nargs="*", default=[], help=f"{TARGETS} (default: report)")
    run.add_argument("--name", help="of the folder in results/ (default: the corpus's)")
    run.add_argument("-c", "--cores", help="cores to fill (default: all)")
    run.add_argument(
        "--periods",
        help="1950-2019 in decades, 1950-2019/5, 1810-1860,1960-2010, or 200BC-1BC,1-200",
    )
    run.add_argument("--language", help="an ISO code, such as en or zh")
    run.add_argument("--profile", help="slurm, cluster-generic, or a profile of your own")
    run.add_argument("-n", "--dry-run", action="store_true", help="list the jobs and run none")

    uses = commands.add_parser("concordance", help="show every use of a word or phrase")
    uses.add_argument("study", help="results/<name>")
    uses.add_argument("word", nargs="+")
    uses.add_argument("--period", help="any year of one period, or years such as 1950-1975")
    uses.add_argument("--near", help="a word that must stand within five words")
    uses.add_argument("--where", action="append", default=[], metavar="COLUMN=VALUE")
    uses.add_argument("--out", type=Path, help="a CSV file, in place of the terminal")

    init = commands.add_parser("init", help="write a commented config")
    init.add_argument("file", nargs="?", type=Path, default=Path("study.yaml"))
    init.add_argument("--corpus", default="speeches.csv", help="the corpus's file or folder")
    return parser


def _init(file: Path, corpus: str) -> None:
    if file.exists():
        raise InputError(f"{file} already exists. Name another file: `lexshift init other.yaml`.")
    template = (_PACKAGE / "config" / "template.yaml").read_text("utf-8")
    quoted = yaml.safe_dump(corpus, default_style='"', allow_unicode=True, width=10**6).strip()
    write_text(file, template.replace("speeches.csv", quoted))
    print(f"Wrote {file}. Edit it, then: lexshift run {file}")


def _snakemake(options: argparse.Namespace, targets: list[str]) -> list[str]:
    config = _config_of(options.study)
    if "format_version" in config:  # a provenance file holds the settings one level down
        config["config"] = recalled(config)
    settings = config.get("config", config)
    if {"report", "evaluation"} & {*targets}:  # then they take in the other targets too
        for name in ANALYSES.keys() & targets:
            if not ANALYSES[name].is_default:
                settings.setdefault(name, {})
    if options.name:
        settings["name"] = options.name
    if options.periods:
        settings["periods"] = parse_periods(options.periods)
    if options.language and isinstance(settings.get("corpus"), dict):
        settings["corpus"]["language"] = options.language
    cache_folder(program="snakemake")  # which would fail there with a traceback
    claim_folders(study := load_study(config))
    text = yaml.safe_dump(config, allow_unicode=True)
    # Cluster jobs read the config again, so it must outlive this process and no later call may
    # overwrite it.
    name = hashlib.sha256(text.encode()).hexdigest()[:16]
    file = Path("work", study.name, "configs", f"{name}.yaml")
    write_text(file, text)

    command = [sys.executable, "-P", "-m", "snakemake", *targets]
    command += ["--snakefile", str(HOME / "Snakefile"), f"--configfile={file.absolute()}"]
    if options.profile:
        shipped = HOME / "profiles" / Path(options.profile).name
        is_shipped = shipped.is_dir() and not Path(options.profile).exists()
        command += ["--profile", str(shipped) if is_shipped else options.profile]
    if options.cores or not options.profile:
        command += ["--cores", options.cores or "all"]
    return command + ["--dry-run"] * options.dry_run


def _config_of(study: str) -> dict[str, Any]:
    path = Path(study)
    if path.suffix.lower() not in (".yaml", ".yml") and path.name != "provenance.json":
        if not path.exists():
            raise InputError(f"{path} does not exist. Name a corpus's file or folder, or a config.")
        return {"corpus": {"path": study}}
    try:
        config = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict):
        raise InputError(f"{path} holds no settings. `lexshift init` writes an example.")
    return config


def parse_periods(text: str) -> dict[str, int] | list[list[int]]:
    plain = re.sub(r"\s", "", text).replace("–", "-").replace("−", "-")
    listed, has_width, width = plain.partition("/")
    periods = [period for part in listed.split(",") if (period := _period(part))]
    is_understood = len(periods) == listed.count(",") + 1
    if is_understood and len(periods) > 1 and not has_width:
        return periods
    if is_understood and len(periods) == 1 and (width.isdecimal() or not has_width):
        return {"start": periods[0][0], "end": periods[0][1], "width": int(width or 10)}
    raise InputError(
        f"--periods {text} is not understood. Write 1950-2019, 1950-2019/5, "
        "1810-1860,1960-2010 or 200BC-1BC,1-200."
    )


def _one_period(text: str | None) -> int | tuple[int, int] | None:
    if text is None:
        return None
    if not (years := _period(text.replace("–", "-").replace(" ", ""))) or years[0] > years[1]:
        raise InputError(f"--period {text} is not understood. Write 1950, or 1950-1975.")
    return years[0] if text.lstrip("-").isdecimal() else (years[0], years[1])


def _period(text: str) -> list[int] | None:
    if found := re.fullmatch(r"(-?\d+)(?:-(-?\d+))?", text):
        return [int(found[1]), int(found[2] or found[1])]
    try:
        return list(years_of(text)) if re.search("BC|AD|CE", text, re.IGNORECASE) else None
    except UndatedError:
        return None


def _with_periods_attached(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--periods -200-0,1-200` for an option."""
    attached: list[str] = []
    for word in arguments:
        if attached[-1:] in (["--periods"], ["--period"]) and re.match(r"-\d", word):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached
