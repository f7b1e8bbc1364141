"""The wizard's first step: a folder, what it holds, and a name."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from articulens.corpora.preview import Survey, survey_folder
from articulens.storage import MAX_NAME_LENGTH
from articulens.views.tasks import Task, Tasks
from articulens.views.widgets import Card, Notice, button, column, label, named, row
from articulens.views.widgets.files import ask_for_folder
from cgmr_core.messages import tr


class FolderStep(QWidget):
    changed = Signal()

    def __init__(self, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self.survey: Survey | None = None
        self._tasks, self._notice = tasks, notice
        self._task: Task | None = None
        self.folder = named(QLineEdit(), tr("Folder"))
        self.name = QLineEdit(maxLength=MAX_NAME_LENGTH)
        self.credits = QLineEdit(placeholderText=tr("Optional: whose recordings these are, and on what terms"))
        self.found = label(role="muted", wrap=True)
        self.browse = button(tr("Choose…"), self._browse, icon="folder")
        form = QFormLayout(verticalSpacing=10, horizontalSpacing=16)
        form.addRow(tr("Folder"), row(self.folder, self.browse))
        form.addRow("", self.found)
        form.addRow(tr("&Name"), self.name)
        form.addRow(tr("C&redits"), self.credits)
        plain = self._kind(
            tr("Recordings with transcripts"),
            tr(
                "Ten minutes or more of English, one sentence to a file, with the text of take.wav in take.txt. "
                "The voice is the speaker's; the movement is modelled from the sounds."
            ),
        )
        measured = self._kind(
            tr("An articulograph corpus"),
            tr(
                "Sound with measured movement: MVIEW .mat, Carstens .pos, NDI Wave .tsv, EST Track, X-ray microbeam "
                ".txy, PB2007 .seq or CSV. Labels, transcripts and a palate trace are used where there are any."
            ),
        )
        self.setLayout(column(Card(form), row(plain, measured, spacing=14), None, spacing=14))
        self.setFocusProxy(self.browse)
        self.folder.textEdited.connect(self._forget)
        self.folder.editingFinished.connect(self._typed)
        self.name.textChanged.connect(self.changed)

    @property
    def ready(self) -> bool:
        return self.survey is not None and bool(self.name.text().strip())

    def clear(self) -> None:
        for field in (self.folder, self.name, self.credits):
            field.clear()
        self._forget()

    def choose(self, folder: Path) -> None:
        self._forget()
        self.folder.setText(str(folder))
        if not (self.name.isModified() and self.name.text()):
            self.name.setText(folder.name)
        self.found.setText(tr("Looking…"))
        self._task = self._tasks.in_thread(self, survey_folder, folder, done=self._show, failed=self._fail)

    def _kind(self, title: str, text: str) -> Card:
        return Card(label(title, "heading"), label(text, "muted", wrap=True), None, spacing=6)

    def _browse(self) -> None:
        ask_for_folder(self, tr("One speaker's recordings"), self.choose)

    def _typed(self) -> None:
        if self.folder.isModified() and (typed := self.folder.text().strip().strip('"')):
            self.choose(Path.home() / typed[2:] if typed.startswith("~/") else Path(typed))

    def _forget(self) -> None:
        if self._task:
            self._task.cancel()
        self.survey = None
        self.found.setText(tr("You can also drop a folder here."))
        self._notice.clear()
        self.changed.emit()

    def _show(self, survey: Survey) -> None:
        self.survey, items = survey, survey.listing.items
        found = tr("Recordings: {all}. With measured movement: {moving}. With text or labels: {worded}.")
        moving = sum(item.movement is not None for item in items)
        self.found.setText(found.format(all=len(items), moving=moving, worded=survey.worded))
        if not survey.worded:
            self._notice.say(tr("Without text or labels, this reference will animate but cannot judge sounds."))
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self._forget()
        self._notice.fail(message)
