"""Regenerates the pictures in docs/sounds.md: `python packaging/poses.py`."""

import math
import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QImage, QPainter

from articulens.head.outline import modelled_outline
from articulens.places import RESOURCES
from articulens.views.head import HeadStyle, paint_head
from cgmr_core.articulation import REST, pose, tract
from cgmr_core.articulation.shapes import DIPHTHONGS, SHAPES
from cgmr_core.channels import CHANNELS
from cgmr_core.phones import FRICATIVES, SYMBOLS, VOICELESS, unstressed

IMAGES = Path(__file__).parents[1] / "docs/images"
CELL, CAPTION, MARGIN = 360, 40, 6
SHEETS = {
    "stops": (3, "P:pie B:buy M:my T:tie D:die N:nigh K:key G:go NG:sing"),
    "fricatives": (4, "F:fan V:van TH:thin DH:this S:sip Z:zip SH:ship ZH:vision CH:chip JH:jam HH:hat"),
    "approximants": (3, "L:leaf L:feel:dark W:we R:red,_bunched R:red,_retroflex:curled Y:yes"),
    "vowels": (
        4,
        "IY:heed IH:hid EH:head AE:had UW:food UH:hood AO:thought AA:hot AH:hut AX:about ER:heard AXR:butter",
    ),
    "diphthongs": (3, "EY:day AY:high OY:boy OW:go AW:how"),
}
"""Columns, and for each picture its phone, an example and, for a variant, the name of its shape."""
VARIANT_SYMBOLS = {"dark": "ɫ", "curled": "ɻ"}


def save(name: str, width: int, height: int, draw: Callable[[QPainter], None]) -> None:
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        draw(painter)
    image.save(str(IMAGES / f"sounds-{name}.png"))


def draw_sound(painter: QPainter, cell: QRectF, phone: str, example: str, variant: str = "") -> None:
    paint_head(
        painter,
        cell.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN - CAPTION),
        modelled_outline(),
        CHANNELS,
        tract.with_contact(SHAPES[variant].target) if variant else pose(phone),
        voicing=phone not in VOICELESS,
        frication=phone in FRICATIVES,
        ghost=SHAPES[DIPHTHONGS[phone][1]].target if phone in DIPHTHONGS else None,
        style=HeadStyle(highlight=False),
    )
    painter.setFont(QFont("Inter", 15))
    painter.setPen(QColor(HeadStyle().inks.text))
    caption = f"{VARIANT_SYMBOLS.get(variant, SYMBOLS[phone])}   {unstressed(phone)}   {example.replace('_', ' ')}"
    painter.drawText(cell.adjusted(0, CELL, 0, 0), Qt.AlignmentFlag.AlignHCenter, caption)


def save_sheet(name: str, columns: int, sounds: list[str]) -> None:
    def draw(painter: QPainter) -> None:
        for index, sound in enumerate(sounds):
            row, column = divmod(index, columns)
            draw_sound(painter, QRectF(column * CELL, row * (CELL + CAPTION), CELL, CELL + CAPTION), *sound.split(":"))

    save(name, columns * CELL, math.ceil(len(sounds) / columns) * (CELL + CAPTION), draw)


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QGuiApplication([])
    QFontDatabase.addApplicationFont(str(RESOURCES / "fonts/Inter-Regular.otf"))
    application.setFont(QFont("Inter"))
    IMAGES.mkdir(exist_ok=True)
    area, labelled = QRectF(0, 0, 2 * CELL, 2 * CELL), HeadStyle(labels=True)
    save("parts", 2 * CELL, 2 * CELL, lambda p: paint_head(p, area, modelled_outline(), CHANNELS, REST, style=labelled))
    for name, (columns, sounds) in SHEETS.items():
        save_sheet(name, columns, sounds.split())


if __name__ == "__main__":
    main()
