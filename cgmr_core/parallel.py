"""Many small array jobs spread over the cores, which beats letting BLAS split each one."""

import functools
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Job = TypeVar("Job")
Result = TypeVar("Result")

WORKERS = min(os.cpu_count() or 1, 4)
_busy = threading.Lock()


@functools.cache
def _pools() -> tuple[ThreadPoolExecutor, ThreadpoolController]:
    return ThreadPoolExecutor(WORKERS), ThreadpoolController()


def parallel_map(function: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
    """`function` of each job, in order. While the cores are taken, as in a nested call, jobs run in turn."""
    jobs = list(jobs)
    if len(jobs) < 2 or not _busy.acquire(blocking=False):
        return [function(job) for job in jobs]
    try:
        threads, libraries = _pools()
        with libraries.limit(limits=1, user_api="blas"):
            return list(threads.map(function, jobs))
    finally:
        _busy.release()


def blocks(count: int, size: int) -> list[slice]:
    """Slices of at most `size` that cover range(count)."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def in_batches(
    function: Callable[[Job], Result], jobs: Sequence[Job], progress: Callable[[float], None]
) -> list[Result]:
    """`parallel_map`, telling `progress` the share done now and then. It may raise to cancel."""
    results: list[Result] = []
    for part in blocks(len(jobs), 4 * WORKERS):
        progress(part.start / len(jobs))
        results += parallel_map(function, jobs[part])
    return results


def side_by_side(jobs: Sequence[Callable[..., Result]], progress: Callable[[float], None]) -> list[Result]:
    """Long jobs that each take a `progress=`. They report their mean one at a time, and all stop if that raises."""
    done, turn, errors = [0.0] * len(jobs), threading.Lock(), list[Exception]()

    def report(number: int, share: float) -> None:
        with turn:
            if errors:
                raise errors[0]
            done[number] = share
            progress(sum(done) / len(jobs))

    def run(number: int) -> list[Result]:
        try:
            report(number, 0)
            result = jobs[number](progress=functools.partial(report, number))
            report(number, 1)
        except Exception as error:
            errors.append(error)
            return []
        return [result]

    results = parallel_map(run, range(len(jobs)))
    if errors:
        raise errors[0]
    return [result for [result] in results]
