"""Runs one step with this copy of the package, whichever Python environment starts it."""

import importlib
import importlib.util
import os
import sys
from pathlib import Path

# Threaded sums depend on the number of threads, so the cores are filled with jobs instead.
for library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON"):
    os.environ[f"{library}_NUM_THREADS"] = "1"
os.environ["VECLIB_MAXIMUM_THREADS"] = os.environ["ARROW_IO_THREADS"] = "1"

# Adding the parent folder to sys.path could shadow a conda environment's libraries.
spec = importlib.util.spec_from_file_location("lexshift", Path(__file__).with_name("__init__.py"))
assert spec is not None
assert spec.loader is not None
sys.modules["lexshift"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["lexshift"])
sys.exit(importlib.import_module("lexshift.steps.runner").main(sys.argv[1:]))
