"""Heads that follow the theme and the person's choices, and the pair of them with their captions."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from articulens.takes.pairing import Pose
from articulens.views.head import HeadView
from articulens.views.head.canvas import PICTURE
from articulens.views.state import AppState
from articulens.views.takes.transport import Transport
from articulens.views.takes.wording import origin_note
from articulens.views.theme import Colours, colours, set_icon
from articulens.views.widgets import button, column, label, row
from articulens.views.widgets.forms import OneLine
from cgmr_core.messages import tr

_CAPTION_HEIGHT, _GAP, _ROOMY = 46, 12, 236


def side_colour(inks: Colours, side: int) -> str:
    """The colour of the first (0) or the second (1) track."""
    return inks.you if side else inks.reference


class StudioHead(HeadView):
    def __init__(self, state: AppState, side: int) -> None:
        super().__init__()
        self._state, self._side = state, side
        state.settings_changed.connect(self._restyle)
        state.theme_changed.connect(self._restyle)
        self._restyle()

    def show_pose(self, pose: Pose) -> None:
        self.set_pose(pose.positions, voicing=pose.voicing, ghost=pose.ghost, part=pose.part, frication=pose.frication)

    def _restyle(self) -> None:
        self.set_style(
            self._state.head_style(accent=side_colour(colours(), self._side), lips=self._state.settings.show_lips)
        )


class _Swatch(QWidget):
    """A sample of a track's line in the plots. It lights up while the track is heard."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.side, self.heard = side, False
        self.setFixedSize(30, 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = QColor(side_colour(colours(), self.side))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.heard:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour)
                painter.drawRoundedRect(QRectF(self.rect()), 6, 6)
            pen = QPen(QColor(colours().surface) if self.heard else colour, 2.5, c=Qt.PenCapStyle.FlatCap)
            pen.setDashPattern([20.0, 0.0] if self.side else [2.2, 1.1])
            painter.setPen(pen)
            painter.drawLine(4, 10, 26, 10)


class _Caption(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.swatch, self.title, self.note = _Swatch(side), label(role="heading"), OneLine(role="caption")
        name = tr("Choose what the second head shows") if side else tr("Choose what the first head shows")
        self.chooser = button("", role="link", name=name)
        set_icon(self.chooser, "down")
        self.chooser.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.chooser.hide()
        for text in (self.title, self.note):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.swatch, self.title, self.chooser, spacing=6)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.note, None, spacing=0))

    def say(self, title: str, note: str) -> None:
        self.title.setAccessibleName(title)
        self.note.setText(note)
        self._fit_title()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _fit_title(self) -> None:
        self.chooser.setText(tr("Change") if self.width() >= _ROOMY else "")
        room = self.width() - 44 - (0 if self.chooser.isHidden() else self.chooser.sizeHint().width())
        self.title.ensurePolished()
        title = self.title.accessibleName()
        self.title.setText(self.title.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, room))


class HeadPair(QWidget):
    """Two heads side by side, or the second alone with the first as its ghost. They follow `transport`.

    With `ghost_at_rest`, the second has that ghost whenever it stands still, and not only on a wrong sound.
    """

    def __init__(self, state: AppState, transport: Transport, *, ghost_at_rest: bool = False) -> None:
        super().__init__()
        self.overlaid, self._transport, self._ghost_at_rest = False, transport, ghost_at_rest
        self.views = (StudioHead(state, 0), StudioHead(state, 1))
        self.captions = (_Caption(0), _Caption(1))
        for widget in (*self.captions, *self.views):
            widget.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(360, 120 + _CAPTION_HEIGHT)
        transport.loaded.connect(self._load)
        transport.moved.connect(self._follow)
        transport.changed.connect(self._follow)
        self._load()
        self._follow()

    def set_menu(self, side: int, menu: QMenu) -> None:
        self.captions[side].chooser.setMenu(menu)
        self.captions[side].chooser.show()

    def _load(self) -> None:
        pairing, titles, note = self._transport.pairing, self._transport.titles, self._transport.note
        tracks = pairing.tracks if pairing else ()
        for side, (view, caption) in enumerate(zip(self.views, self.captions, strict=True)):
            caption.say(titles[side], origin_note(tracks[side]) if side < len(tracks) else note or tr("nothing yet"))
            view.setAccessibleName(tr("{0}: side view of the tongue, lips and jaw", titles[side]))
            view.set_pose(None)
            if pairing:
                view.set_outline(pairing.lead.pack.outline, pairing.lead.pack.channels)
        self._arrange()

    def set_overlaid(self, overlaid: bool) -> None:
        self.overlaid = overlaid
        self._arrange()
        self._follow()

    def _follow(self) -> None:
        transport, heard_side = self._transport, self._transport.heard_side
        if transport.pairing:
            ghosted = self.overlaid or (self._ghost_at_rest and heard_side is None)
            poses = transport.pairing.poses_at(transport.playhead, overlaid=ghosted, frozen=heard_side is None)
            for view, pose in zip(self.views, poses, strict=True):
                view.show_pose(pose)
        for side, caption in enumerate(self.captions):
            if caption.swatch.heard != (side == heard_side):
                caption.swatch.heard = side == heard_side
                caption.swatch.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Each caption lines up with its picture, which keeps its shape."""
        shape, half = PICTURE.width() / PICTURE.height(), (self.width() - _GAP) // 2
        single = self.overlaid and bool(self._transport.pairing and self._transport.pairing.second)
        self.views[0].setVisible(not single)
        if single:
            size = min(round(self.height() * shape), self.width() - 240)
            left = (self.width() - size - 240) // 2
            self.views[1].setGeometry(left, 0, size, round(size / shape))
            for side, caption in enumerate(self.captions):
                caption.setGeometry(left + size + _GAP, (1 - side) * 62, 240 - _GAP, _CAPTION_HEIGHT)
            return
        size = min(round((self.height() - _CAPTION_HEIGHT) * shape), half)
        width = max(size, min(half, _ROOMY))
        for side, (view, caption) in enumerate(zip(self.views, self.captions, strict=True)):
            left = (half - width) + side * (width + _GAP)
            caption.setGeometry(left, 0, width, _CAPTION_HEIGHT)
            view.setGeometry(left, _CAPTION_HEIGHT, size, round(size / shape))
