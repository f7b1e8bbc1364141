"""What the window expects of a page."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from articulens.views.state import AppState
from articulens.views.tasks import Task

Result = TypeVar("Result")


class Page(QWidget):
    """Made on its first visit. The window gives it its margins, and stops all sound when it is left."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self._reading: Task | None = None
        state.speaker_changed.connect(self._drop_reading)

    def read(self, function: Callable[[], Result], show: Callable[[Result], object]) -> None:
        """Work out what to show in a thread. A later call, or a change of person, makes this one void."""
        self._drop_reading()
        self._reading = self.state.tasks.in_thread(self, function, done=show)

    def enter(self, *arguments: Any, **keywords: Any) -> None:
        """Called on every visit, with the keywords given to `AppState.go`."""

    def leave(self) -> None:
        """Called before another page is shown, and before the window closes."""

    def open_files(self, paths: list[Path]) -> bool:
        """Take files that were dropped on the window. False passes them to the page that lists their suffix."""
        return False

    def _drop_reading(self) -> None:
        if self._reading:
            self._reading.cancel()
