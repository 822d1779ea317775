"""Runs one step with this copy of the package, whichever Python environment starts it."""

import atexit
import gc
import importlib
import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType


def _installed(spec: ModuleSpec | None, is_lazy: bool = False) -> ModuleType:
    assert spec is not None
    assert spec.loader is not None
    if is_lazy:
        spec.loader = importlib.util.LazyLoader(spec.loader)
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _exit_without_freeing_each_object() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


# Threaded sums depend on the number of threads, so a step gets one unless its rule asks for more.
threads = next((word[8:] for word in sys.argv if word.startswith("threads=")), "1")
for library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON"):
    os.environ[f"{library}_NUM_THREADS"] = threads
os.environ["VECLIB_MAXIMUM_THREADS"] = os.environ["ARROW_IO_THREADS"] = threads

# Imports make many objects and no garbage, and arrays are freed without the collector.
gc.set_threshold(200_000)

# SciPy takes every name from NumPy, which would load these for nothing: a tenth of a small job.
numpy = importlib.import_module("numpy")
for name in ("f2py", "testing"):
    setattr(numpy, name, _installed(importlib.util.find_spec(f"numpy.{name}"), is_lazy=True))

# Adding the parent folder to sys.path could shadow a conda environment's libraries.
_installed(
    importlib.util.spec_from_file_location("lexshift", Path(__file__).with_name("__init__.py"))
)

if __name__ == "__main__":  # and not in a step's workers, which need only the above
    status = 1
    atexit.register(_exit_without_freeing_each_object)  # it runs after the libraries' own
    status = importlib.import_module("lexshift.engine.runner").main(sys.argv[1:])
    sys.exit(status)
