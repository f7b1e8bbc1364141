"""Home, once it is known who the app is for: today's plan, and the sounds to work on."""

from datetime import date, timedelta
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from articulens.course.lessons import Lesson
from articulens.course.today import Activity, Course
from articulens.enrolment.session import is_unfinished
from articulens.views.pages import has_homework
from articulens.views.state import AppState
from articulens.views.theme import set_icon
from articulens.views.widgets import (
    Card,
    PageHeader,
    button,
    column,
    holding,
    label,
    named,
    restyle,
    row,
    scrolling,
)
from articulens.views.widgets.forms import day_title
from articulens.views.widgets.notices import Glyph
from cgmr_core.messages import tr


class Today(QWidget):
    def __init__(self, state: AppState, course: Course, plan: list[Activity], weak: list[str]) -> None:
        super().__init__()
        self._state, self.plan, person = state, plan, state.person
        self.header = PageHeader(tr("Hello, {name}", name=person.name) if person else tr("Hello"), "", _week(course))
        self.start, self.enrol, self.sounds = button("", self._start), button("", self._enrol), button("")
        cards = [self._placement_card(course, weak), self._plan_card()][:: -1 if course.placement else 1]
        if has_homework() and state.settings.audience != "clients":
            homework = button(tr("Start"), lambda: state.go("homework"), role="primary")
            cards.insert(0, _offer("homework", tr("Homework"), tr("From your speech clinician."), homework))
        if state.settings.audience == "clients":
            clinic = button(tr("Open the clinic"), lambda: state.go("clinic"), role="primary")
            cards.insert(
                0, _offer("clinic", tr("Your clients"), tr("Screeners, sessions, homework and reports."), clinic)
            )
        links = {"practice": tr("Say any word"), "mirror": tr("Open the mirror"), "demo": tr("Watch the demo")}
        more = row(*(button(text, partial(state.go, key), role="link") for key, text in links.items()), None)
        reference = label(tr("Reference: {label}", label=state.pack.label), "caption", wrap=True)
        content = scrolling(column(self.header, *cards, more, reference, None, spacing=12))
        content.setMaximumWidth(860)
        self.setLayout(row(content))
        self.setFocusProxy(self.enrol if self.enrol.text() else self.start)

    def _placement_card(self, course: Course, weak: list[str]) -> Card:
        state, person, language = self._state, self._state.person, course.pack.language
        unfinished = person is not None and is_unfinished(person)
        if unfinished or not (person and person.has_profile):
            self.enrol = button(tr("Carry on") if unfinished else tr("Start"), self._enrol, role="primary")
            text = (
                tr("Your takes so far are saved.")
                if unfinished
                else tr("Speak for about a minute, and get a plan of your own.")
            )
            return _offer("target", tr("Find your sounds"), text, self.enrol)
        if not course.placement:
            lessons = button(tr("Start a lesson"), lambda: state.go("guided" if language.sounds else "practice"))
            return _offer("book", tr("Work on one sound"), tr("From syllables to sentences."), lessons)
        where = "history" if weak and not course.placement.sounds else "placement"
        self.sounds = button(tr("See and hear them") if weak else tr("See the result"), lambda: state.go(where))
        named_sounds = ", ".join(map(language.title, weak[:4]))
        return _offer(
            "target", tr("Your sounds"), named_sounds or tr("No sound stands out as needing work."), self.sounds
        )

    def _plan_card(self) -> Card:
        left = [activity for activity in self.plan if not activity.is_done]
        begun = len(left) < len(self.plan)
        self.start = button(tr("Carry on") if begun else tr("Start"), self._start, icon="play")
        restyle(self.start, role="" if self.enrol.text() else "record")
        set_icon(self.start, "play")
        minutes = (
            tr("About {0} minutes", sum(activity.minutes for activity in left))
            if left
            else tr("All done. Come back tomorrow.")
        )
        top = row(column(label(tr("Today's practice"), "title"), label(minutes, "muted"), spacing=2), None, self.start)
        card = Card(top, *map(self._line, self.plan), spacing=6)
        self.start.setVisible(bool(left))
        if not self.plan:
            card.hide()
        return card

    def _line(self, activity: Activity) -> QPushButton:
        line = named(
            button("", lambda: self._state.go("guided", plan=[activity.lesson, *self._left(activity)]), role="quiet"),
            activity.lesson.title,
        )
        mark = Glyph("check", 22, "right") if activity.is_done else Glyph("next", 22, "muted")
        texts = column(label(activity.lesson.title, "heading"), label(activity.why, "caption"), spacing=0)
        time = label(tr("done") if activity.is_done else tr("{0} min", activity.minutes), "muted")
        line.setLayout(row(mark, texts, None, time, margin=6))
        line.setMinimumHeight(52)
        line.setStyleSheet("QPushButton { min-height: 38px }")
        return line

    def _left(self, but: Activity | None = None) -> list[Lesson]:
        return [activity.lesson for activity in self.plan if not activity.is_done and activity is not but]

    def _start(self) -> None:
        self._state.go("guided", plan=self._left())

    def _enrol(self) -> None:
        self._state.go("enrol", person=self._state.person)


def _week(course: Course) -> QWidget:
    """The last seven days, with a tick on each that had practice."""
    days = [date.today() - timedelta(ago) for ago in range(6, -1, -1)]
    done, marks = course.days_practised(days[0]), []
    for day in days:
        marks.append(mark := label("✓" if day in done else day_title(day, "ddd")[-3:][:2], "tag", centred=True))
        mark.setToolTip(day_title(day))
        restyle(mark, done=day in done)
    return named(holding(row(*marks, spacing=4)), tr("Days of practice in the last week: {0}", len(done)))


def _offer(icon: str, title: str, text: str, action: QPushButton) -> Card:
    action.setMinimumWidth(144)
    line = row(
        Glyph(icon, 28), column(label(title, "heading"), label(text, "muted", wrap=True), spacing=3), action, spacing=16
    )
    line.setStretch(1, 1)
    return Card(line)
