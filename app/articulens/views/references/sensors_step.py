"""The wizard's second step: sensors, axes and unit, with a preview."""

from collections.abc import Iterable

from PySide6.QtCore import QElapsedTimer, QTimer, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFormLayout, QSpinBox, QWidget

from articulens.corpora.mapping import DIRECTIONS, UNITS, SensorMapping, completed
from articulens.corpora.preview import Preview, Survey, preview
from articulens.views.head import HeadView
from articulens.views.references.sensor_plot import SensorPlot
from articulens.views.state import AppState
from articulens.views.tasks import Task
from articulens.views.widgets import Card, Notice, label, row, scrolling
from cgmr_core.arrays import FRAME_RATE
from cgmr_core.messages import tr


class SensorsStep(QWidget):
    changed = Signal()

    def __init__(self, state: AppState, notice: Notice) -> None:
        super().__init__()
        self.preview: Preview | None = None
        self._state, self._notice = state, notice
        self._survey: Survey | None = None
        self._task: Task | None = None
        self._tilt: int | None = None
        titles = {
            "tip": tr("Tongue tip"),
            "blade": tr("Tongue blade"),
            "dorsum": tr("Tongue dorsum"),
            "jaw": tr("Jaw"),
            "upper_lip": tr("Upper lip"),
            "lower_lip": tr("Lower lip"),
            "root": tr("Tongue root"),
            "velum": tr("Velum"),
        }
        self.sensors = {articulator: QComboBox() for articulator in titles}
        self.forward = self._choice((direction, direction) for direction in DIRECTIONS)
        self.up = self._choice((direction, direction) for direction in DIRECTIONS)
        self.unit = self._choice(UNITS.items())
        self.tilt = QSpinBox(minimum=-180, maximum=180, suffix="°")
        self.tilt.setKeyboardTracking(False)
        form = QFormLayout(verticalSpacing=4, horizontalSpacing=14)
        form.setContentsMargins(0, 0, 6, 0)
        fields = [(titles[articulator], box) for articulator, box in self.sensors.items()]
        fields += [(tr("Toward the lips"), self.forward), (tr("Up"), self.up), (tr("Unit"), self.unit)]
        for title, box in fields:
            form.addRow(title, box)
            box.activated.connect(self._update)

        form.addRow(tr("Tilt"), self.tilt)
        self.tilt.valueChanged.connect(self._tilted)
        settings = scrolling(form)
        settings.setFixedWidth(290)
        self.plot, self.head = SensorPlot(), HeadView()
        measured = Card(label(tr("Where the sensors go"), "heading"), self.plot, margin=14)
        self._drawn = Card(label(tr("How it will be drawn"), "heading"), self.head, margin=14)
        self._pictures = row(spacing=14)
        for card in (measured, self._drawn):
            self._pictures.addWidget(card, 1)
        self.setLayout(row(settings, self._pictures, spacing=14))
        self.setFocusProxy(self.sensors["tip"])
        self._clock, self._timer = QElapsedTimer(), QTimer(self, interval=33)
        self._timer.timeout.connect(self._animate)

    @property
    def ready(self) -> bool:
        return self.preview is not None and any(box.currentIndex() for box in self.sensors.values())

    @property
    def mapping(self) -> SensorMapping | None:
        """What the preview shows, so that the build does just that."""
        return self.preview.mapping if self.preview else None

    def show_survey(self, survey: Survey) -> None:
        if survey is not self._survey:
            self._survey, self._tilt = survey, None
            named = completed(SensorMapping(), survey.sweeps).sensors
            for articulator, box in self.sensors.items():
                box.clear()
                box.addItem(tr("None"), None)
                for sensor in survey.sensors:
                    box.addItem(sensor, sensor)
                box.setCurrentIndex(max(box.findData(named.get(articulator, "")), 0))
            for box in (self.forward, self.up, self.unit):
                box.setCurrentIndex(0)
        self._update()

    def showEvent(self, event: QShowEvent) -> None:
        self.head.set_style(self._state.head_style(facing_left=False))
        self._clock.start()
        self._timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < 900
        self._pictures.setDirection(QBoxLayout.Direction.TopToBottom if is_narrow else QBoxLayout.Direction.LeftToRight)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _choice(self, options: Iterable[tuple[str, object]]) -> QComboBox:
        box = QComboBox()
        for text, value in [(tr("Automatic"), None), *options]:
            box.addItem(text, value)
        return box

    def _tilted(self, degrees: int) -> None:
        self._tilt = degrees
        self._update()

    def _update(self) -> None:
        sensors = {articulator: box.currentData() for articulator, box in self.sensors.items() if box.currentIndex()}
        given = SensorMapping(
            sensors, self.forward.currentData(), self.up.currentData(), self.unit.currentData(), self._tilt
        )
        if self._task:
            self._task.cancel()
        self.preview = None
        self._task = self._state.tasks.in_thread(self, preview, self._survey, given, done=self._show, failed=self._fail)
        self.changed.emit()

    def _show(self, shown: Preview) -> None:
        self.preview, mapping = shown, shown.mapping
        unit = self.unit.itemText(self.unit.findData(mapping.unit))
        for box, found in ((self.forward, mapping.forward), (self.up, mapping.up), (self.unit, unit)):
            box.setItemText(0, tr("Automatic") if box.currentIndex() else tr("Automatic ({0})", found))
        self.tilt.blockSignals(True)
        self.tilt.setValue(round(mapping.tilt or 0))
        self.tilt.blockSignals(False)
        self.plot.show_clouds(shown.clouds, set(mapping.sensors.values()), shown.palate)
        self._drawn.setVisible(shown.outline is not None)
        if shown.outline:
            self.head.set_outline(shown.outline, shown.channels)
        if not shown.channels:
            self._notice.say(tr("These sensors have only numbers. Pick the one on each part, from the picture."))
        elif not shown.plausible:
            odd = tr("This does not look like a mouth facing right. Check the sensors, the axes and the unit.")
            self._notice.say(odd, "warning")
        else:
            self._notice.clear()
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self._notice.say(message, "warning")

    def _animate(self) -> None:
        if self.preview and len(frames := self.preview.positions):
            self.head.set_pose(frames[self._clock.elapsed() * FRAME_RATE // 1000 % len(frames)])
