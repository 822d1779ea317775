"""A rule's settings and code, as a file that the rule takes as input.

The file is named by its hash. A new setting or an edit gives a new file, newer than the rule's
outputs, so the rule runs again even if Snakemake's own records were deleted.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from lexshift.engine.code_hash import code_identity
from lexshift.store.files import write_text


def write_recipe(
    folder: Path, step: str, settings: dict[str, Any], plugins: dict[str, str], depends_on: Any
) -> str:
    """`plugins` are modules that the step gets as arguments."""
    module = f"lexshift.{step}"
    recipe = {
        "step": module,
        "plugins": plugins,
        "settings": settings,
        "depends_on": depends_on,
        "code": code_identity(["lexshift.engine.runner", module, *plugins.values()]),
    }
    text = json.dumps(recipe, indent=1, sort_keys=True)
    path = folder / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.json"
    if not path.exists():
        write_text(path, text)
    return str(path)
