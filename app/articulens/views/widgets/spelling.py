"""A text with verdicts on its letters, whose words can be clicked."""

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from articulens.takes.spelling import Spelling
from articulens.views.theme import Colours, colours

_LINES = QTextCharFormat.UnderlineStyle


def laid_out(spelling: Spelling, font: QFont, width: float, inks: Colours) -> QTextLayout:
    """Centred. Each verdict has a line of its own kind as well as a colour."""
    layout, option = QTextLayout(spelling.text, font), QTextOption(Qt.AlignmentFlag.AlignHCenter)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    ranges = []
    for mark in spelling.marks:
        ranges.append(letters := QTextLayout.FormatRange())
        start, end = (_units(spelling.text[:at]) for at in mark.span)
        letters.start, letters.length, look = start, end - start, QTextCharFormat()
        if mark.verdict == "wrong":
            look.setForeground(QColor(inks.wrong))
            look.setBackground(QColor(inks.wrong_soft))
            look.setUnderlineStyle(_LINES.SingleUnderline)
        elif mark.verdict == "unsure":
            look.setBackground(QColor(inks.unsure_soft))
            look.setUnderlineStyle(_LINES.DotLine)
        else:
            look.setForeground(QColor(inks.disabled))
            look.setFontStrikeOut(True)
        letters.format = look
    layout.setFormats(ranges)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += line.height() + 2
    layout.endLayout()
    return layout


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class SpeltText(QWidget):
    word_clicked = Signal(int)
    """The index of the word's first sound."""

    def __init__(self) -> None:
        super().__init__()
        self.spelling, self._pixels = Spelling(""), 20
        self._heights: dict[int, int] = {}
        """By width. Qt asks again whenever a neighbour's text changes."""
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setMouseTracking(True)

    def text(self) -> str:
        return self.spelling.text

    def show_spelling(self, spelling: Spelling, pixels: int) -> None:
        self.spelling, self._pixels, self._heights = spelling, pixels, {}
        self.setAccessibleName(spelling.text)
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = round(self._layout(width).boundingRect().height()) + 4
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(max(self.width(), 200)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(colours().text))
            self._layout(self.width()).draw(painter, QPointF())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_word = self.word_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_word else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self.word_at(event.position())) is not None:
            self.word_clicked.emit(index)

    def word_at(self, point: QPointF) -> int | None:
        layout = self._layout(self.width())
        lines = (layout.lineAt(number) for number in range(layout.lineCount()))
        line = next((line for line in lines if line.naturalTextRect().contains(point)), None)
        if line is None:
            return None
        at, text = line.xToCursor(point.x(), line.CursorPosition.CursorOnCharacter), self.spelling.text
        words = self.spelling.words
        return next((index for (start, end), index in words if _units(text[:start]) <= at < _units(text[:end])), None)

    def _layout(self, width: int) -> QTextLayout:
        font = self.font()
        font.setPixelSize(self._pixels)
        font.setWeight(QFont.Weight.DemiBold)
        return laid_out(self.spelling, font, width, colours())
