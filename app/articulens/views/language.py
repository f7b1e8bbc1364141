"""The window's language."""

from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QWidget

from articulens.settings import load_settings
from articulens.translation import LANGUAGES, use_language
from articulens.views.state import AppState
from articulens.views.widgets import column, label, row
from articulens.views.widgets.forms import Choices
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


def use_saved_language() -> None:
    """For the messages, for dates, and for Qt's own dialogs. Call it before a window is made."""
    code, application = "", QCoreApplication.instance()
    with suppress(InputError):  # The window reports damaged settings.
        code = load_settings().language
    assert application
    use_language(code)
    QLocale.setDefault(QLocale(code) if code else QLocale.system())
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    if code and translator.load(QLocale(), "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)


class LanguageChoice(QWidget):
    """Choosing opens the window afresh, in that language."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.choices = Choices(LANGUAGES, state.settings.language, tr("Language of the app"))
        self.choices.activated.connect(self._choose)
        note = tr("Machine-translated: no person has checked it. The clinic's pages are in English.")
        self.note = label(note, "caption", wrap=True)
        self.setLayout(column(row(label(tr("Language of the app")), self.choices, None), self.note, spacing=4))
        self.note.setVisible(bool(state.settings.language))

    def _choose(self) -> None:
        if self.choices.value != self._state.settings.language:
            self._state.change_settings(language=self.choices.value)
            self._state.language_changed.emit()
