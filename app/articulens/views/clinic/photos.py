"""The clinician's own photo for an item."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QWidget

from articulens.clinic.pictures import photo_path, remove_photo, save_photo
from articulens.language.text import shown_text
from articulens.views.state import AppState
from articulens.views.widgets import button, row
from articulens.views.widgets.files import ask_to_open
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

_LARGEST = QSize(640, 640)


def add_photo(text: str, path: Path) -> None:
    """Only a small copy of its pixels is kept, and so not where or when it was taken."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.size() != reader.size().boundedTo(_LARGEST):
        reader.setScaledSize(reader.size().scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
    if (photo := reader.read()).isNull():
        raise InputError("not a picture that can be read. Save it as JPEG or PNG.", file=path)
    plain, jpeg = QImage(photo.size(), QImage.Format.Format_RGB32), QBuffer()
    plain.fill(Qt.GlobalColor.white)
    with QPainter(plain) as painter:
        painter.drawImage(plain.rect(), photo)
    plain.save(jpeg, "JPEG", 88)  # type: ignore[call-overload]
    save_photo(text, bytes(jpeg.data().data()))


class PhotoButton(QWidget):
    """Adds a photo to the item that it was last offered, or removes the one that it has."""

    changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self.button = state, button("", self._change)
        self.setLayout(row(self.button))
        self.offer(None)

    def offer(self, text: str | None) -> None:
        self._text = text
        self.button.setEnabled(text is not None)
        self.button.setText(tr("Remove photo") if text and photo_path(text).exists() else tr("Add a photo"))

    def _change(self) -> None:
        text = self._text or ""

        def done(said: str) -> None:
            self.offer(self._text)
            self._state.notify(said.format(shown_text(text)), "success")
            self.changed.emit()

        def add(path: Path) -> None:
            add_photo(text, path)
            done(tr("“{0}” now has this photo, for every client. It goes home with homework that has the word."))

        if photo_path(text).exists():
            remove_photo(text)
            done(tr("The photo of “{0}” has been removed."))
        else:
            ask_to_open(self, tr("Photo"), "*.jpg *.jpeg *.png *.webp *.gif *.bmp", add)
