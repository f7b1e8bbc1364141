"""Home: today's practice, or at the very first, who the app is for."""

from datetime import date
from typing import Any

from PySide6.QtWidgets import QWidget

from articulens.views.course.welcome import Welcome
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.widgets import column, discard
from articulens.views.widgets.keys import bind


class HomePage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.shown: QWidget = QWidget()
        self._layout = column(self.shown)
        self.setLayout(self._layout)
        bind(self, "Ctrl+D", lambda: state.go("demo"))
        state.speaker_changed.connect(self._change_speaker)

    def enter(self) -> None:
        state = self.state
        if not state.settings.audience:
            self._show(Welcome(state))
            return
        person, pack, audience = state.person, state.pack, state.settings.audience

        # The course is imported only now, so that the window opens without waiting for it.
        def plan() -> tuple[Any, ...]:
            from articulens.course.today import course_of, plan_for

            course = course_of(person, pack, audience, lambda _: None)  # Progress reports what cannot be read.
            return course, plan_for(date.today(), course), course.weak()

        def show(found: tuple[Any, ...]) -> None:
            from articulens.views.course.today import Today

            self._show(Today(state, *found))

        self.read(plan, show)

    def _change_speaker(self) -> None:
        self._show(QWidget())
        if self.isVisible():
            self.enter()

    def _show(self, screen: QWidget) -> None:
        self._layout.replaceWidget(self.shown, screen)
        discard(self.shown)
        self.shown = screen
        screen.show()
        if self.isVisible():
            screen.setFocus()
