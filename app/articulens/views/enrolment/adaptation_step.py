"""The last step: waiting for the worker, and what to do next."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from articulens.views.state import AppState
from articulens.views.tasks import Task
from articulens.views.widgets import Card, Notice, button, column, label, named, row
from articulens.views.widgets.notices import Glyph
from cgmr_core.messages import tr


class AdaptationStep(QWidget):
    """Runs `job(*arguments, progress=)` in the worker, with progress, cancel and another try."""

    done = Signal(object)
    cancelled = Signal()

    def __init__(self, state: AppState, title: str, job: Callable[..., Any], *arguments: Any) -> None:
        super().__init__()
        self._state, self._job, self._arguments, self._title = state, job, arguments, title
        self.task: Task | None = None
        self._glyph = Glyph("wave", 56)
        self.title, self.text = label(title, "title", centred=True), label(role="muted", wrap=True, centred=True)
        self.bar = named(QProgressBar(maximum=100), tr("Adaptation"))
        self.bar.setFixedWidth(420)
        self.notice = Notice()
        self.cancel = button(tr("Cancel"), self._cancel)
        self._actions = row(None, self.cancel, None)
        middle = (row(None, self._glyph, None), self.title, self.text, row(None, self.bar, None), 8, self._actions)
        self.setLayout(column(Card(None, *middle, None, self.notice, spacing=14)))
        self.setFocusProxy(self.cancel)

    def begin(self) -> None:
        self.bar.setValue(0)
        self.title.setText(self._title)
        self.task = self._state.tasks.in_worker(
            self, self._job, *self._arguments, done=self.done.emit, failed=self._fail, progress=self._advance
        )

    def conclude(self, title: str, text: str, *actions: QWidget) -> None:
        """Show the outcome in place of the progress."""
        self._glyph.icon, self._glyph.colour = "check", "right"
        self.title.setText(title)
        self.text.setText(text)
        self.bar.hide()
        self.cancel.hide()
        for action in actions:
            self._actions.insertWidget(self._actions.count() - 1, action)
            action.show()
        actions[0].setFocus()
        self.update()

    def abandon(self) -> None:
        if self.task:
            self.task.cancel()

    def _advance(self, fraction: float) -> None:
        self.bar.setValue(max(self.bar.value(), round(100 * fraction)))

    def _fail(self, message: str) -> None:
        self.title.setText(tr("That did not finish"))
        self.notice.say(message, "error", {tr("Try again"): self.begin})

    def _cancel(self) -> None:
        self.abandon()
        self.cancelled.emit()
