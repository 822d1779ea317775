"""Runs one step with this copy of the package, whichever Python environment starts it."""

import gc
import importlib
import importlib.util
import os
import sys
from pathlib import Path

# Threaded sums depend on the number of threads, so the cores are filled with jobs instead.
for library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON"):
    os.environ[f"{library}_NUM_THREADS"] = "1"
os.environ["VECLIB_MAXIMUM_THREADS"] = os.environ["ARROW_IO_THREADS"] = "1"

# Imports make many objects and no garbage, and arrays are freed without the collector.
gc.set_threshold(200_000)

# SciPy touches every part of NumPy as it starts. These are slow to load and seldom used.
numpy = importlib.import_module("numpy")
for part in ("f2py", "testing", "ma", "polynomial"):
    if (name := f"numpy.{part}") not in sys.modules and (lazy := importlib.util.find_spec(name)):
        assert lazy.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(lazy)
        importlib.util.LazyLoader(lazy.loader).exec_module(sys.modules[name])
        setattr(numpy, part, sys.modules[name])

# Adding the parent folder to sys.path could shadow a conda environment's libraries.
spec = importlib.util.spec_from_file_location("lexshift", Path(__file__).with_name("__init__.py"))
assert spec is not None
assert spec.loader is not None
sys.modules["lexshift"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["lexshift"])
status = importlib.import_module("lexshift.steps.runner").main(sys.argv[1:])
gc.freeze()  # spares the interpreter a last search through every object
sys.exit(status)
