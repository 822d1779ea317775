"""Run by every Python that has this folder on its path: a job notes its cost as it ends."""

import json
import os
import re
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path


def note_the_cost() -> None:
    flags = [at for at, word in enumerate(sys.argv) if word == "--out" or word.endswith("_out")]
    if not (flags and sys.argv[0].endswith("launch.py")):
        return
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    # The peak in `used` starts from Snakemake's own, so this needs Linux. It omits workers.
    status = Path("/proc/self/status").read_text()
    note = {
        "output": sys.argv[flags[0] + 1],
        "seconds": sum(each.ru_utime + each.ru_stime for each in used),
        "main_thread": time.thread_time(),
        "peak_bytes": 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1]),
    }
    with Path(os.environ["JOB_NOTES"]).open("a") as file:
        print(json.dumps(note), file=file)


def exit_with_a_note(status: int, exit_now: Callable[[int], None] = os._exit) -> None:
    note_the_cost()
    exit_now(status)


os._exit = exit_with_a_note
