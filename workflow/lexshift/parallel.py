"""Work in several threads or processes, with the results in the order that one would give."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from threading import Thread


def in_order[Item, Result](
    function: Callable[[Item], Result],
    items: Iterable[Item],
    workers: int,
    pool: Callable[[int], Executor] = ThreadPoolExecutor,
) -> Iterator[Result]:
    """Like `map`. Unlike an executor's, it takes only as many items ahead as there are workers."""
    if workers == 1:
        yield from map(function, items)
        return
    with pool(workers) as executor:
        started: deque[Future[Result]] = deque()
        for item in items:
            started.append(executor.submit(function, item))
            if len(started) == workers:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()


def processes(workers: int) -> Executor:
    """Each starts afresh, since a fork would inherit the locks that our threads hold."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_parent)


def _end_with_parent() -> None:
    """A worker would otherwise wait for ever, once its job was killed."""

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    Thread(target=wait, daemon=True).start()
