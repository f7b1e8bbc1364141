"""One evaluation, from folders to files."""

import multiprocessing
import re
import signal
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from articulens.evaluation.plots import write_plots
from articulens.evaluation.report import write_tables
from articulens.evaluation.speakers import corpus_of, takes_in
from articulens.packs.pack import Pack
from articulens.storage import naming
from cgmr_core import parallel
from cgmr_core.adaptation.methods import METHODS
from cgmr_core.errors import InputError
from cgmr_core.evaluation.protocol import ALL_METHODS, check_settings, run_protocol
from cgmr_core.evaluation.scores import Result
from cgmr_core.mixture import Progress, no_progress


@dataclass(frozen=True)
class Experiment:
    """By default: every method that the pack allows, the paper's sizes of enrolment, and every core."""

    methods: tuple[str, ...] = ()
    minutes: tuple[float, ...] = ()
    folds: int = 5
    seed: int = 0
    text_in_name: re.Pattern[str] | None = None
    processes: int = parallel.WORKERS


def evaluate(
    pack: Pack,
    folders: Sequence[Path],
    out: Path,
    settings: Experiment,
    *,
    skipped: Callable[[str], None],
    progress: Progress = no_progress,
) -> list[Result]:
    """Run the protocol with each folder as a source speaker, and write the tables and plots into `out`."""
    corpus = corpus_of(pack, settings.text_in_name)
    methods = settings.methods or (ALL_METHODS if pack.has_labels else tuple(METHODS))
    check_settings(corpus, methods, settings.minutes, settings.folds)
    sources = {name: takes_in(folder, pack, corpus, skipped=skipped) for name, folder in _named(folders).items()}
    with naming(out):  # before the long part, so that no result is lost for want of a place to put it
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    with _spread_over(settings.processes) as spread:
        results = run_protocol(
            corpus,
            sources,
            methods=methods,
            minutes=settings.minutes,
            folds=settings.folds,
            seed=settings.seed,
            spread=spread,
            progress=progress,
        )
    write_tables(out, pack, results)
    write_plots(out, pack, results)
    return results


def _named(folders: Sequence[Path]) -> dict[str, Path]:
    """Each speaker is called after their folder, or after its whole path if two folders share a name."""
    names = {folder.resolve().name: folder for folder in folders}
    return names if len(names) == len(folders) else {str(folder): folder for folder in folders}


@contextmanager
def _spread_over(processes: int) -> Iterator[Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]]:
    if processes == 1:
        yield map
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool.map
    except BrokenExecutor as error:
        raise InputError("a worker process was stopped, perhaps for lack of memory. Try --processes 1.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Each worker keeps to one core, and Ctrl+C ends it without a word."""
    parallel.WORKERS = 1
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
