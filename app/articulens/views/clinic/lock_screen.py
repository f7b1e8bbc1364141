"""Setting the clinic's PIN, asking for it, and the way back for whoever has forgotten it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from articulens.clinic.clinician import clinician_name, set_clinician_name
from articulens.clinic.lock import has_pin, new_recovery_code, set_pin
from articulens.storage import MAX_NAME_LENGTH
from articulens.views.clinic.forms import KeptForm
from articulens.views.guard import Guard
from articulens.views.widgets import button, column, label, named, row
from articulens.views.widgets.forms import FormDialog, form, tick
from articulens.views.widgets.notices import Glyph
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


def _pin_field() -> QLineEdit:
    return named(QLineEdit(echoMode=QLineEdit.EchoMode.Password), tr("PIN"))


class PinDialog(KeptForm):
    """A new PIN always comes with a new recovery code."""

    def __init__(self, parent: QWidget, guard: Guard, done: Callable[[], object] = lambda: None) -> None:
        super().__init__(parent, tr("Choose a new PIN") if has_pin() else tr("Set up the clinic"), tr("Set the PIN"))
        self.name = QLineEdit(
            clinician_name(), maxLength=MAX_NAME_LENGTH, placeholderText=tr("For reports and homework")
        )
        self.pin, self.again, self.code = _pin_field(), _pin_field(), label(new_recovery_code(), "title")
        self.pin.setPlaceholderText(tr("4 to 12 digits"))
        self.code.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.noted = tick(tr("I have written this code down, away from the computer"), False)
        why = tr("The PIN keeps a client at the screen out of the records. It is asked for after each session.")
        limits = tr(
            "The PIN encrypts nothing. It does not protect reports or files that you save, nor stop someone who opens "
            "the data folder outside Articulens. For that, use a password for the computer and disk encryption."
        )
        fields = form({tr("Your name"): self.name, tr("PIN"): self.pin, tr("Once more"): self.again})
        way_back = label(tr("If you forget the PIN, this recovery code lets you choose another:"), wrap=True)
        self.fields.addLayout(
            column(label(why, wrap=True), fields, way_back, self.code, self.noted, label(limits, "caption", wrap=True))
        )
        self.accepted.connect(guard.unlock)
        self.accepted.connect(done)

    def commit(self) -> None:
        if self.pin.text() != self.again.text():
            raise InputError("The two PINs differ.")
        if not self.noted.isChecked():
            raise InputError("Write the recovery code down first, and tick the box. It is shown only now.")
        set_pin(self.pin.text(), self.code.text())
        set_clinician_name(self.name.text())


class RecoveryDialog(FormDialog):
    def __init__(self, parent: QWidget, guard: Guard) -> None:
        super().__init__(parent, tr("Forgotten PIN"), tr("Continue"))
        self._guard, self.code = guard, named(QLineEdit(placeholderText="XXXX-XXXX-XXXX"), tr("Recovery code"))
        about = tr("Type the recovery code that you wrote down with the PIN.")
        lost = tr("If that is lost too, the clinician's guide says what to do. No record is lost.")
        self.body.addLayout(column(label(about, wrap=True), self.code, label(lost, "caption", wrap=True)))
        self.setMinimumWidth(440)
        self.accepted.connect(lambda: PinDialog(parent, guard).open())

    def commit(self) -> None:
        self._guard.keyhole.check(self.code.text(), recovery=True)


class LockScreen(QWidget):
    """It names nobody. Where there are clients and no PIN yet, it has one set."""

    def __init__(self, guard: Guard) -> None:
        super().__init__()
        self._guard, self.pin = guard, _pin_field()
        self.title, self.text = label(role="title", centred=True), label(role="muted", wrap=True, centred=True)
        self.pin.setFixedWidth(180)
        self.pin.setPlaceholderText(tr("PIN"))
        self.pin.returnPressed.connect(self._try)
        self.unlock = button(tr("Unlock"), self._try, role="primary")
        self.set_up = button(tr("Set a PIN"), lambda: PinDialog(self, guard).open(), role="primary")
        self.forgot = button(tr("Forgotten the PIN?"), lambda: RecoveryDialog(self, guard).open(), role="link")
        self.refusal = label(wrap=True, centred=True)
        controls = row(None, self.pin, self.unlock, self.set_up, None)
        glyph, forgot = row(None, Glyph("lock", 48), None), row(None, self.forgot, None)
        self.setLayout(column(None, glyph, self.title, self.text, 6, controls, self.refusal, forgot, None, margin=24))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        is_set = has_pin()
        for control in (self.pin, self.unlock, self.forgot):
            control.setVisible(is_set)
        self.set_up.setHidden(is_set)
        if not is_set:
            self.title.setText(tr("The clinic needs a PIN"))
            self.text.setText(tr("It keeps a client at the screen out of the records."))
        else:
            self.title.setText(
                tr("Time to hand the computer back") if self._guard.seated else tr("The clinic is locked")
            )
            self.text.setText(tr("The clinician's PIN opens the records."))
        self.refusal.clear()
        self.pin.clear()
        (self.pin if is_set else self.set_up).setFocus()

    def _try(self) -> None:
        typed = self.pin.text()
        self.pin.clear()
        self.pin.setFocus()
        try:
            if typed:
                self._guard.keyhole.check(typed)
                self._guard.unlock()
        except InputError as error:
            self.refusal.setText(error.sentence)
