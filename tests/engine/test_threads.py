"""A job keeps to the one thread that it declares, whatever the user's environment asks for."""

import json
import os
import subprocess
import sys

from lexshift.engine.code_hash import PACKAGE

STEP = """
def run():
    import numba, pyarrow, scipy.linalg, sklearn.cluster, threadpoolctl
    pools = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    print(*pools, numba.get_num_threads(), pyarrow.cpu_count(), pyarrow.io_thread_count())
"""


def test_blas_openmp_numba_and_arrow_get_one_thread(tmp_path):
    (tmp_path / "count_threads.py").write_text(STEP)
    recipe = tmp_path / "recipe.json"
    recipe.write_text(json.dumps({"step": "count_threads", "plugins": {}, "settings": {}}))
    greedy = {f"{name}_NUM_THREADS": "8" for name in ("OMP", "OPENBLAS", "NUMBA")}
    counts = subprocess.check_output(
        [sys.executable, "-P", PACKAGE / "launch.py", recipe],
        env=os.environ | greedy | {"PYTHONPATH": str(tmp_path)},
        text=True,
    ).split()
    assert len(counts) > 3
    assert set(counts) == {"1"}
