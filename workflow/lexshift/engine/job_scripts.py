"""What a path may hold if Snakemake is to put it in a cluster job's script."""

import re
import sys
from pathlib import Path

from lexshift.errors import InputError

# Snakemake quotes paths as Python does, and its own interpreter's not at all. A script that the
# shell cannot read never reports back, and the run would wait for it forever.
_IN_QUOTES = re.compile(r'["$`\\\n]')
_BARE = re.compile(r"""[\s"'$`\\&;|<>()*?]""")


def require_scriptable_paths(name: str, workflow_folder: Path) -> None:
    for text, unsafe, remedy in (
        (name, _IN_QUOTES, "Give the study another `name`"),
        (str(Path.cwd()), _IN_QUOTES, "Run the study in another folder"),
        (str(workflow_folder), _IN_QUOTES, "Install lexshift in another folder"),
        (sys.executable, _BARE, "Make the Python environment in another folder"),
    ):
        if found := unsafe.search(text):
            raise InputError(
                f"{text} holds {found[0]!r}, which Snakemake cannot pass to a cluster's jobs. "
                f"{remedy}."
            )
