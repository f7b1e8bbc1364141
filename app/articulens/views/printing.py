"""Pages as a PDF. Every text is escaped, so no name or note can act as markup."""

import uuid
from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import QColor, QFont, QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter, QTextDocument

from articulens.drafts import exporting
from articulens.views.theme import LIGHT
from articulens.views.widgets.chart import HEIGHT, Chart, ProgressChart
from cgmr_core.messages import tr

PAGE_BREAK = '<p style="page-break-before: always"></p>'
_MARGIN, _CHART_ZOOM = 60, 3
_STYLE = f"""
p, td, th {{ color: {LIGHT.text}; white-space: pre-wrap }} p {{ margin: 0 0 6px }}
.title {{ font-size: 26px; font-weight: 600; margin: 0 }}
.heading {{ font-size: 17px; font-weight: 600; margin-top: 14px }}
.warning {{ font-weight: 600; color: {LIGHT.wrong} }}
.muted, .small, th {{ color: {LIGHT.muted} }} .small {{ font-size: 11px }}
table {{ border-collapse: collapse; margin-bottom: 10px }}
td, th {{ font-size: 12px; font-weight: 400; text-align: left; padding: 1px 0 }}
td, th {{ border-bottom: 1px solid {LIGHT.border} }}
"""


def write_pdf(path: Path, title: str, footer: str, parts: Callable[[QTextDocument], Iterable[str]]) -> None:
    """`parts` gives the HTML, from this module's functions. Each page has `footer` and its number at its foot."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    writer.setTitle(title)
    writer.setCreator("Articulens")
    font = QFont(QGuiApplication.font().family())
    font.setPixelSize(13)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Contextual forms have no character of their own, and would be lost when text is copied from the PDF.
    font.setFeature(QFont.Tag("calt"), 0)
    document = QTextDocument(defaultFont=font, defaultStyleSheet=_STYLE, documentMargin=0)
    document.setPageSize(QSizeF(writer.width() - 2 * _MARGIN, writer.height() - 2 * _MARGIN))
    document.setHtml("".join(parts(document)))
    _print(document, writer, footer)
    with exporting(path) as file:
        file.write(buffer.data().data())


def paragraph(text: str, role: str = "", *, lead: str = "") -> str:
    """Roles: title, heading, muted, small, warning. `lead` comes first, in bold."""
    lines = [escape(line) for line in text.splitlines()]
    if lead and lines:
        lines[0] = f"<b>{escape(lead)}</b> {lines[0]}"
    return "".join(f'<p class="{role}">{line}</p>' for line in lines)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th width="{100 // len(headings)}%">{escape(heading)}</th>' for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>" for cells in rows)
    return f'<table width="100%"><thead><tr>{head}</tr></thead>{body}</table>'


def image(document: QTextDocument, picture: QImage, width: int, height: int) -> str:
    name = f"image:{uuid.uuid4().hex}"
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
    return f'<img src="{name}" width="{width}" height="{height}">'


def charts(document: QTextDocument, shown: Sequence[Chart]) -> str:
    """Side by side, across the page."""
    width, view = int(document.pageSize().width()) // len(shown) - 1, ProgressChart(inks=LIGHT)
    images = []
    for chart in shown:
        view.show_chart(chart)
        images.append(image(document, view.image(width, _CHART_ZOOM), width, HEIGHT))
    view.deleteLater()
    return f"<p>{''.join(images)}</p>"


def _print(document: QTextDocument, writer: QPdfWriter, footer: str) -> None:
    size, font = document.pageSize(), document.defaultFont()
    font.setPixelSize(10)
    with QPainter(writer) as painter:
        for page in range(document.pageCount()):
            if page:
                writer.newPage()
            painter.resetTransform()
            painter.setFont(font)
            painter.setPen(QColor(LIGHT.muted))
            short = painter.fontMetrics().elidedText(footer, Qt.TextElideMode.ElideRight, round(size.width()) - 150)
            painter.drawText(QPointF(_MARGIN, writer.height() - 34), tr("{0} · Articulens · page {1}", short, page + 1))
            painter.translate(_MARGIN, _MARGIN - page * size.height())
            document.drawContents(painter, QRectF(QPointF(0, page * size.height()), size))
