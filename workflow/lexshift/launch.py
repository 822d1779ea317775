"""Runs one step with this copy of the package, whichever Python environment starts it."""

import gc
import importlib
import importlib.util
import os
import sys
from pathlib import Path

# Threaded sums depend on the number of threads, so a step gets one unless its rule asks for more.
threads = next((word[8:] for word in sys.argv if word.startswith("threads=")), "1")
for library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON"):
    os.environ[f"{library}_NUM_THREADS"] = threads
os.environ["VECLIB_MAXIMUM_THREADS"] = os.environ["ARROW_IO_THREADS"] = threads

# Imports make many objects and no garbage, and arrays are freed without the collector.
gc.set_threshold(200_000)

# Adding the parent folder to sys.path could shadow a conda environment's libraries.
spec = importlib.util.spec_from_file_location("lexshift", Path(__file__).with_name("__init__.py"))
assert spec is not None
assert spec.loader is not None
sys.modules["lexshift"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["lexshift"])
status = importlib.import_module("lexshift.engine.runner").main(sys.argv[1:])
gc.freeze()  # spares the interpreter a last search through every object
sys.exit(status)
