"""Settings, and who made what."""

from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox

from articulens.enrolment.session import is_unfinished
from articulens.language.wordbank import PICTURE_CREDIT
from articulens.people import DEFAULT_METHOD
from articulens.places import data_folder
from articulens.views.clinic.backups import BackupCard
from articulens.views.course.welcome import audience_titles
from articulens.views.language import LanguageChoice
from articulens.views.microphone_check import MicrophoneCheck
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.voice import VoiceCard
from articulens.views.widgets import Card, PageHeader, button, column, holding, label, row, scrolling
from articulens.views.widgets.forms import Choices, form
from articulens.views.widgets.recording import PauseChoice
from cgmr_core.adaptation.methods import TITLES
from cgmr_core.messages import tr


class SettingsPage(Page):
    """Every change takes effect, and is saved, at once."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.check = MicrophoneCheck(state, space_records=False)
        sound = Card(label(tr("Microphone and speaker"), "heading"), self.check, row(PauseChoice(state), None))

        self.voice = VoiceCard(state)
        self.theme = Choices(
            {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}, name=tr("Theme")
        )
        self.theme.activated.connect(lambda: state.change_settings(theme=self.theme.value))
        self.labels, self.face_left = QCheckBox(tr("Name the parts of the head")), QCheckBox(tr("Face left"))
        self.labels.clicked.connect(lambda on: state.change_settings(show_labels=on))
        self.face_left.clicked.connect(lambda on: state.change_settings(face_left=on))
        self.symbols = QCheckBox(tr("Show phonetic symbols, such as /θ/"))
        self.symbols.clicked.connect(lambda on: state.change_settings(show_symbols=on))
        look = column(row(label(tr("Theme")), self.theme, None), self.symbols, self.labels, self.face_left, spacing=6)
        self.audience = Choices(audience_titles(), name=tr("Who is this for?"))
        self.audience.activated.connect(lambda: state.change_settings(audience=self.audience.value))
        self.language, self.backup = LanguageChoice(state), BackupCard(state)
        self.backup.backups.restored.connect(self.enter)

        default = {DEFAULT_METHOD: tr("{0} (default)", TITLES[DEFAULT_METHOD])}
        self.method = Choices(TITLES | default, name=tr("Adaptation method"))
        self.method.activated.connect(lambda: state.change_settings(method=self.method.value))
        self.refit = button(tr("Adapt again with this method"), self._refit)
        method = form({tr("Adaptation method"): column(self.method, self.refit)})
        note = tr("For enrolments from now on. The other methods are kept for comparison.")
        self._advanced = holding(column(method, label(note, "caption", wrap=True)))
        self.show_advanced = button(tr("Advanced"), role="quiet", icon="down")
        self.show_advanced.setCheckable(True)
        self.show_advanced.toggled.connect(self._advanced.setVisible)

        self.about = label(role="muted", wrap=True)
        self.about.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        folder = button(tr("Open the data folder"), self._open_folder, icon="folder")
        cards = column(
            Card(self.language, row(label(tr("Who is this for?")), self.audience, None)),
            sound,
            self.voice,
            Card(label(tr("Look"), "heading"), look),
            self.backup,
            Card(row(self.show_advanced, None), self._advanced, margin=10),
            Card(label(f"Articulens {version('articulens')}", "heading"), self.about, row(folder, None)),
            None,
            spacing=12,
        )
        self.setLayout(column(PageHeader(tr("Settings")), scrolling(cards), spacing=14))
        self._advanced.hide()

    def enter(self) -> None:
        settings, pack = self.state.settings, self.state.pack
        self.voice.refresh()
        self.theme.choose(settings.theme)
        self.audience.choose(settings.audience)
        self.symbols.setChecked(settings.show_symbols)
        self.labels.setChecked(settings.show_labels)
        self.face_left.setChecked(settings.face_left)
        self.method.choose(settings.method)
        person = self.state.person
        self.refit.setEnabled(bool(person and person.has_profile and not is_unfinished(person)))
        lines = (
            tr("Free software under the MIT licence. Recordings stay on this computer, in {folder}"),
            tr("Reference: {label}. {credits}"),
            tr("{pictures}. Typeface: Inter, under the SIL Open Font License. Qt is used under the LGPL."),
        )
        self.about.setText(
            "\n".join(lines).format(
                folder=data_folder(), label=pack.label, credits=pack.manifest.credits, pictures=PICTURE_CREDIT
            )
        )

    def open_files(self, paths: list[Path]) -> bool:
        is_backup = paths[0].suffix.lower() == ".articulens-backup"
        if is_backup:
            self.backup.open_backup(paths[0])
        return is_backup

    def _refit(self) -> None:
        if person := self.state.person:
            self.state.set_person(person.saved(method=self.method.value), remember=False)

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(data_folder()))
