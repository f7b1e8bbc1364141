"""Word lists: the built-in ones and the clinician's own, and recording models for their items."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QVBoxLayout, QWidget

from articulens.clinic.list_import import read_list
from articulens.clinic.model import Level, WordList
from articulens.clinic.pictures import photo_path
from articulens.clinic.records import Records
from articulens.clinic.word_lists import built_in_list, delete_list, item_remark, save_list
from articulens.language.base import Position
from articulens.profiles import english_speaker
from articulens.storage import MAX_NAME_LENGTH
from articulens.takes.attempts import Attempt, Purpose, keep_as_model
from articulens.takes.models import has_model_recording, remove_model_recording
from articulens.takes.tracks import Aim
from articulens.views.clinic.list_dialogs import GenerateDialog, ItemTable, PreviewDialog, TypingDialog
from articulens.views.clinic.photos import PhotoButton
from articulens.views.clinic.wording import level_titles, position_titles, sound_titles
from articulens.views.state import AppState
from articulens.views.takes.staging import Staging
from articulens.views.widgets import PageHeader, RecordButton, button, column, confirm, holding, named, row
from articulens.views.widgets.files import ask_to_open
from articulens.views.widgets.forms import Choices, Table
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr


class ListsScreen(QWidget):
    """Changes are saved at once. Changing a built-in list saves a copy of it."""

    closed = Signal()

    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        self._staging = Staging(state, self)
        self._staging.begin(english_speaker(state.speaker))
        self._staging.judged.connect(self._tell_of_model)
        self._staging.failed.connect(state.fail)
        self._staging.unspoken.connect(
            lambda: state.notify(tr("Nobody has recorded this item. Record a model for it."))
        )
        self._staging.unspoken.connect(self._staging.miss_voice)
        self.sound = Choices(sound_titles(), "R", tr("Sound"))
        self.position = Choices(position_titles(), Position.START, tr("Position"))
        self.level = Choices(level_titles(), Level.WORD, tr("Level"))
        for choices in (self.sound, self.position, self.level):
            choices.activated.connect(self._show_built_in)
        self.own = Table(tr("Your lists"), (tr("Your lists"), tr("Items")))
        self.own.itemClicked.connect(lambda: self._show(self.own.value))
        self.own.itemActivated.connect(lambda: self._show(self.own.value))
        self.new = button(tr("New list"), lambda: self._save(replace(self._built_in(), items=())), icon="plus")
        self.delete = button("", self._ask_to_delete, role="danger", icon="trash", name=tr("Delete this list"))
        side = holding(
            column(self.sound, self.position, self.level, self.own, row(self.new, self.delete), spacing=8), width=210
        )
        about = tr("Choose a sound, position and level. A change to a built-in list is saved as a list of your own.")
        header = PageHeader(tr("Word lists"), about, button(tr("Back to clients"), self.closed.emit, icon="back"))
        self.setLayout(column(header, row(side, self._editor(), spacing=20), spacing=14))
        self._show_built_in()

    def import_file(self, path: Path) -> None:
        imported, name = read_list(path, self.shown.level), path.stem[:MAX_NAME_LENGTH]
        PreviewDialog(self, self.shown, imported, lambda items: self._take(items, name)).open()

    def _editor(self) -> QVBoxLayout:
        self.name = named(QLineEdit(maxLength=MAX_NAME_LENGTH), tr("The list's name"))
        self.name.editingFinished.connect(self._rename)
        self.items = ItemTable((tr("Item"), tr("Yours"), tr("Remark")))
        self.items.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.items.itemSelectionChanged.connect(self._follow)
        self.type = button(tr("Type or paste"), lambda: TypingDialog(self, self.shown, self._replace).open())
        self.generate = button(tr("From the dictionary"), lambda: GenerateDialog(self, self.shown, self._take).open())
        patterns = "*.txt *.csv *.tsv"
        self.load = button(tr("Import a file"), lambda: ask_to_open(self, tr("Word list"), patterns, self.import_file))
        self.record = RecordButton(self._state.recorder, tr("Record a model"))
        self.record.recorded.connect(self._keep_model)
        self.hear = button(tr("Hear"), self._hear, icon="speaker")
        self.forget = button(tr("Delete my model"), self._forget_model)
        self.remove = button(tr("Remove from list"), self._remove_items)
        self.photo = PhotoButton(self._state)
        self.photo.changed.connect(lambda: self._show(self.shown, self.items.index))
        return column(
            self.name,
            row(self.type, self.generate, self.load, None, spacing=8),
            self.items,
            row(self.record, self.hear, None, spacing=8),
            row(self.photo, self.forget, None, self.remove, spacing=8),
            spacing=8,
        )

    def _built_in(self) -> WordList:
        return built_in_list(self.sound.value, self.position.value, self.level.value)

    def _show_built_in(self) -> None:
        self._show(self._built_in())

    def _show(self, shown: WordList, select: int = 0) -> None:
        self.shown = shown
        self.sound.choose(shown.sound)
        self.position.choose(shown.position)
        self.level.choose(shown.level)
        lists = self._records.word_lists()
        self._is_own = shown in lists
        self.own.fill(
            ((each, (each.name, str(len(each.items)))) for each in lists), lists.index(shown) if self._is_own else -1
        )
        self.name.setText(shown.name if self._is_own else tr("Built-in: {0}", shown.name))
        self.name.setReadOnly(not self._is_own)
        self.delete.setEnabled(self._is_own)
        self.generate.setEnabled(shown.level in (Level.WORD, Level.PHRASE))

        def cells(item: str) -> tuple[str, ...]:
            yours = [tr("model")] * has_model_recording(item) + [tr("photo")] * photo_path(item).exists()
            return ", ".join(yours), item_remark(item, shown.sound, shown.position)

        self.items.show_items(shown.items, cells, select)
        self._follow()

    def _follow(self) -> None:
        self._state.recorder.cancel()
        item = self.items.value
        for control in (self.record, self.hear, self.remove):
            control.setEnabled(item is not None)
        self.forget.setEnabled(item is not None and has_model_recording(item))
        self.photo.offer(None if self.shown.level is Level.SYLLABLE else item)

    def _save(self, changed: WordList, select: int = 0) -> None:
        self._show(save_list(self._records, changed), select)

    def _rename(self) -> None:
        if self._is_own and self.name.text().strip() not in ("", self.shown.name):
            self._save(replace(self.shown, name=self.name.text().strip()))

    def _replace(self, items: tuple[str, ...]) -> None:
        self._save(replace(self.shown, items=items))
        self._state.notify(tr("The list has {0} items.", len(items)), "success")

    def _take(self, items: tuple[str, ...], name: str = "") -> None:
        """Add to one of the clinician's own lists. A built-in one is left as it is, and a new list is made."""
        before = self.shown if self._is_own else replace(self.shown, name=name or self.shown.name, items=())
        self._save(replace(before, items=tuple(dict.fromkeys(before.items + items))))
        self._state.notify(tr("The list has {0} items.", len(self.shown.items)), "success")

    def _remove_items(self) -> None:
        gone = set(self.items.selected)
        self._save(
            replace(self.shown, items=tuple(item for item in self.shown.items if item not in gone)), self.items.index
        )

    def _ask_to_delete(self) -> None:
        confirm(self, tr("Delete the list “{0}”?", self.shown.name), tr("Delete"), self._delete)

    def _delete(self) -> None:
        delete_list(self._records, self.shown)
        self._show_built_in()

    def _keep_model(self, audio: Floats) -> None:
        self._staging.take(audio, Aim(self.items.value), Purpose.MODEL, keep_as_model)

    def _tell_of_model(self, attempt: Attempt) -> None:
        if attempt.remark:
            self._state.notify(attempt.remark, "warning")
        if attempt.track and attempt.track.audio is not None:
            self._show(self.shown, self.items.index)
            self._state.player.play(attempt.track.audio)

    def _forget_model(self) -> None:
        remove_model_recording(self.items.value)
        self._show(self.shown, self.items.index)

    def _hear(self) -> None:
        self._staging.announce("")
        self._staging.present(Aim(self.items.value, self.shown.sound, self.shown.position))
        self._staging.hear_model()
