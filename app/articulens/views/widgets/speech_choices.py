"""Choosing the sounds that a person works on, and the forms that their accent makes correct."""

from collections.abc import Iterable

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QPushButton, QWidget

from articulens.language.base import Language
from articulens.packs.pack import Pack
from articulens.views.widgets.basics import button, column, label, named, row
from cgmr_core.messages import tr

_COLUMNS = 4


class SoundChoices(QWidget):
    """One toggle for each of a pack's sounds. Those that are often trained show first."""

    def __init__(self, pack: Pack, chosen: Iterable[str]) -> None:
        super().__init__()
        chosen, language, common = set(chosen), pack.language, pack.language.often_trained()
        titles = {phone: language.caption(phone).replace("&", "&&") for phone in (*common, *language.sounds)}
        self.toggles: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.setSpacing(6)
        self.more = button(tr("More sounds"), self._show_all, role="link")
        self.setLayout(column(grid, row(self.more, None), spacing=4))
        for index, (phone, title) in enumerate(titles.items()):
            self.toggles[phone] = toggle = button(title)
            toggle.setCheckable(True)
            toggle.setChecked(phone in chosen)
            grid.addWidget(toggle, *divmod(index, _COLUMNS))
            toggle.setVisible(phone in common)
        if len(common) == len(titles) or chosen - set(common):
            self._show_all()

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(phone for phone, toggle in self.toggles.items() if toggle.isChecked())

    def _show_all(self) -> None:
        self.more.hide()
        for toggle in self.toggles.values():
            toggle.show()


class AccentChoices(QWidget):
    """A `Person`'s dialect pairs (sound, as said) and model of /ɹ/. Pairs that no box stands for are kept."""

    def __init__(self, language: Language, dialect: Iterable[tuple[str, str]], retroflex: bool) -> None:
        super().__init__()
        saved = set(dialect)
        self.boxes = {pairs: QCheckBox(text) for pairs, text in language.accents().items()}
        grid = QGridLayout()
        for index, (pairs, box) in enumerate(self.boxes.items()):
            box.setChecked(saved.issuperset(pairs))
            grid.addWidget(box, index, 0)
        self._others = saved.difference(self._ticked())
        self.r_model = named(QComboBox(), tr("Model for r"))
        self.r_model.addItems([tr("Bunched: tongue tip down"), tr("Retroflex: tongue tip curled up")])
        self.r_model.setCurrentIndex(int(retroflex))
        scope = label(tr("A ticked form counts as right in every word that has the sound."), "caption", wrap=True)
        self.setLayout(column(grid, scope, row(label(tr("Model for r")), self.r_model, None)))

    @property
    def dialect(self) -> tuple[tuple[str, str], ...]:
        return tuple(sorted(self._others | self._ticked()))

    @property
    def retroflex(self) -> bool:
        return self.r_model.currentIndex() == 1

    def _ticked(self) -> set[tuple[str, str]]:
        return {pair for pairs, box in self.boxes.items() if box.isChecked() for pair in pairs}
