"""Work done off the window's thread, with its outcome delivered back on it."""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any, TypedDict, Unpack

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from articulens.worker import Worker
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

IDLE_MILLISECONDS = 180_000
Callback = Callable[..., object]


class Callbacks(TypedDict, total=False):
    done: Callback | None
    failed: Callback | None
    progress: Callback | None


class Task:
    """A job under way. After `cancel`, none of its callbacks is called."""

    def __init__(self) -> None:
        self.cancelled = threading.Event()
        self.running = True

    def cancel(self) -> None:
        self.cancelled.set()


class Tasks(QObject):
    """Starts jobs in threads or in the worker process.

    `done(result)`, `failed(message)` and `progress(*values)` run on the window's thread, and only while `owner`
    exists. With `progress`, the function is called with a `progress=` keyword, which raises once the task is cancelled.
    An `InputError` goes to `failed`, or else to the `problem` signal; any other error is unexpected.
    """

    problem = Signal(str)
    _deliver = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker()
        self._threads = ThreadPoolExecutor(4, "task")
        self._running: set[Task] = set()
        self._idle = QTimer(self, interval=IDLE_MILLISECONDS, singleShot=True)
        self._idle.timeout.connect(self.worker.rest)
        self._deliver.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def in_thread(
        self, owner: QObject, function: Callable[..., Any], *arguments: Any, **callbacks: Unpack[Callbacks]
    ) -> Task:
        task, progress = Task(), callbacks.get("progress")
        keywords = {"progress": self._reporter(task, owner, progress, stops=True)} if progress else {}
        return self._watch(task, self._threads.submit(function, *arguments, **keywords), owner, callbacks)

    def in_worker(
        self, owner: QObject, function: Callable[..., Any], *arguments: Any, **callbacks: Unpack[Callbacks]
    ) -> Task:
        """`function` must be defined at the top of a module without Qt, and its arguments and result must pickle."""
        task, progress = Task(), callbacks.get("progress")
        report = self._reporter(task, owner, progress, stops=False) if progress else None
        self._idle.start()
        future = self.worker.submit(function, *arguments, progress=report, cancelled=task.cancelled)
        return self._watch(task, future, owner, callbacks)

    def close(self) -> None:
        for task in self._running:
            task.cancel()
        self._idle.stop()
        self.worker.close()
        # A thread may be saving a take, so all are let finish.
        self._threads.shutdown()

    def _call(self, function: Callable[[], None]) -> None:
        function()

    def _reporter(self, task: Task, owner: QObject, progress: Callback, *, stops: bool) -> Callable[..., None]:
        def show(*values: Any) -> None:
            if isValid(owner) and not task.cancelled.is_set():
                progress(*values)

        def report(*values: Any) -> None:
            if stops and task.cancelled.is_set():
                raise CancelledError
            self._deliver.emit(functools.partial(show, *values))

        return report

    def _watch(self, task: Task, future: Future[Any], owner: QObject, callbacks: Callbacks) -> Task:
        def finish() -> None:
            task.running = False
            self._running.discard(task)
            if task.cancelled.is_set() or not isValid(owner):
                return
            complain = callbacks.get("failed") or self.problem.emit
            try:
                result = future.result()
            except (InputError, OSError) as error:
                complain(error.sentence if isinstance(error, InputError) else str(error))
            except Exception:
                complain(tr("Something unexpected went wrong. Nothing is lost; please try again."))
                raise
            else:
                if done := callbacks.get("done"):
                    done(result)

        self._running.add(task)
        future.add_done_callback(lambda _: self._deliver.emit(finish))
        return task
