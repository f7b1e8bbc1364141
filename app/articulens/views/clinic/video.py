"""The frames of the homework video. They need no widget, so any thread can paint them."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication, QImage, QPainter

from articulens.clinic.model import Assignment, Target
from articulens.clinic.plain_words import cue_words
from articulens.clinic.records import Records
from articulens.clinic.word_lists import item_picture
from articulens.homework.h264 import Plane
from articulens.homework.video import MOST_REPEATS, SIZE, Item, Shot, items_of, write_video
from articulens.inversion.speaker import Speaker
from articulens.language.text import shown_text
from articulens.language.wordbank import PICTURE_CREDIT
from articulens.packs.catalogue import open_pack
from articulens.takes.tracks import Aim
from articulens.views.head import HeadStyle, paint_head
from articulens.views.takes.drawings import paint_picture
from articulens.views.theme import LIGHT
from articulens.voice.speaking import Voice
from cgmr_core.messages import tr
from cgmr_core.mixture import Progress, no_progress

_WIDTH, _HEIGHT = SIZE
_HEAD = QRectF(16, 400, 224, 224)


def write_homework_video(records: Records, assignment: Assignment, path: Path, progress: Progress = no_progress) -> str:
    """Returns what the clinician should know of items that are missing or said only in part."""
    speaker = Speaker(open_pack(), None, assignment.dialect, assignment.retroflex)
    items, silent = items_of(assignment, speaker, Voice(owner=records.client_folder(assignment.client_id)))
    skill = records.get(Target, assignment.exercises[0].target_id).skill
    frames = _Frames(assignment, assignment.message or cue_words(skill, retroflex=assignment.retroflex))
    write_video(path, items, assignment.repeats, frames.paint, progress)
    remarks = [tr("Left out, since nobody has recorded them: {0}.", ", ".join(silent))] if silent else []
    if any(item.model.audio is None for item in items):
        remarks.append(tr("Of some phrases it says only the key word. With the model voice, it says them whole."))
    return " ".join(remarks)


class _Frames:
    def __init__(self, assignment: Assignment, cue: str) -> None:
        self._assignment, self._cue = assignment, cue
        self._card: tuple[Item | None, QImage] | None = None

    def paint(self, shot: Shot) -> Plane:
        if not self._card or self._card[0] is not shot.item:
            self._card = shot.item, self._still(shot.item)
        image = self._card[1].copy()
        if shot.item:
            with QPainter(image) as painter:
                self._paint_turn(painter, shot, shot.item)
        return np.frombuffer(image.constBits(), np.uint8).reshape(_HEIGHT, _WIDTH, 4).copy()

    def _still(self, item: Item | None) -> QImage:
        image = QImage(_WIDTH, _HEIGHT, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            if item is None:
                _write(painter, QRectF(32, 48, 416, 112), self._assignment.title, 36)
                _write(painter, QRectF(32, 176, 416, 48), tr("Listen, then say it back."), 26, LIGHT.accent)
                _write(painter, QRectF(32, 240, 416, 288), self._cue, 22, bold=False)
                credit = tr("The mouth is a model, not a scan. The built-in voice is synthetic.")
                _write(painter, QRectF(32, 560, 416, 64), f"{credit}\n{PICTURE_CREDIT}", 13, LIGHT.muted, bold=False)
            else:
                given = item.exercise
                picture = item_picture(given.text, given.level, given.sound, given.position)
                if picture:
                    paint_picture(painter, QRectF(96, 16, 288, 288), picture)
                _write(
                    painter,
                    QRectF(16, 304, 448, 88) if picture else QRectF(16, 32, 448, 352),
                    shown_text(given.text),
                    56,
                )
        return image

    def _paint_turn(self, painter: QPainter, shot: Shot, item: Item) -> None:
        """In the child's turn the mouth rests on the target sound."""
        model, given, moment = item.model, item.exercise, shot.moment
        if moment is None or model.audio is None:
            places = model.places_of(Aim(given.text, given.sound, given.position))
            moment = model.phones[places[0]].middle if places else 0.0
        positions = model.pose_at(moment)[0]
        paint_head(painter, _HEAD, model.pack.outline, model.pack.channels, positions, style=HeadStyle())
        is_theirs, sign = shot.moment is None, QRectF(256, 448, 208, 96)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(LIGHT.accent if is_theirs else LIGHT.raised))
        painter.drawRoundedRect(sign, 20, 20)
        repeats = min(self._assignment.repeats, MOST_REPEATS)
        for repeat in range(repeats):
            painter.setBrush(QColor(LIGHT.accent if repeat <= shot.repeat else LIGHT.border))
            painter.drawEllipse(QPointF(sign.center().x() + 32 * (repeat - (repeats - 1) / 2), 584), 8, 8)
        _write(
            painter,
            sign,
            tr("Your turn!") if is_theirs else tr("Listen"),
            32,
            LIGHT.on_accent if is_theirs else LIGHT.text,
        )


def _write(
    painter: QPainter, room: QRectF, text: str, largest: int, colour: str = LIGHT.text, *, bold: bool = True
) -> None:
    font = QFont(QGuiApplication.font().family(), weight=QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    flags = int(Qt.AlignmentFlag.AlignCenter) | Qt.TextFlag.TextWordWrap
    for size in range(largest, 10, -2):
        font.setPixelSize(size)
        if room.contains(QFontMetricsF(font).boundingRect(room, flags, text)):
            break
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(room, flags, text)
