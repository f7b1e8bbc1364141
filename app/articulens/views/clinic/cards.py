"""Homework on paper: the cue, a chart to tick, and picture cards to cut out."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QLocale, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTextDocument

from articulens.clinic.clinician import clinician_name
from articulens.clinic.model import Assignment, Exercise, Target
from articulens.clinic.plain_words import cue_words, skill_words
from articulens.clinic.records import Records
from articulens.clinic.word_lists import item_picture
from articulens.language.text import shown_text
from articulens.language.wordbank import PICTURE_CREDIT
from articulens.views.printing import PAGE_BREAK, image, paragraph, write_pdf
from articulens.views.takes.drawings import paint_picture
from articulens.views.theme import LIGHT
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

MOST_CARDS = 300
_ACROSS, _ON_A_PAGE, _PICTURE, _ZOOM = 3, 9, 176, 3


def write_cards(records: Records, assignment: Assignment, path: Path) -> None:
    """Like the other forms of homework, it does not name the client."""
    if len(assignment.exercises) > MOST_CARDS:
        raise InputError("At most {0} cards can be printed at once. Set fewer items.", MOST_CARDS)
    used = dict.fromkeys(exercise.target_id for exercise in assignment.exercises)
    targets = [records.get(Target, target_id) for target_id in used]
    write_pdf(path, assignment.title, PICTURE_CREDIT, lambda document: _parts(document, assignment, targets))


def _parts(document: QTextDocument, assignment: Assignment, targets: Sequence[Target]) -> Iterator[str]:
    name, exercises = clinician_name(), assignment.exercises
    yield paragraph(assignment.title, "title") + paragraph(tr("From {0}", name) * bool(name), "muted")
    yield paragraph(assignment.message)
    for target in targets:
        yield paragraph(skill_words(target.skill, ""), "heading")
        yield paragraph(cue_words(target.skill, retroflex=assignment.retroflex))
    yield paragraph(tr("Each day"), "heading")
    steps = tr(
        "Show a card and say it, then let your child say it. Tries for each card: {0}. Praise every try, and tick the "
        "chart. To let me hear, record a voice memo on your phone, with a second of quiet after each try.",
        assignment.repeats,
    )
    yield paragraph(steps) + '<p style="font-size: 4px"> </p>' + _chart(document, exercises)
    for first in range(0, len(exercises), _ON_A_PAGE):
        cards = [_card(document, exercise) for exercise in exercises[first : first + _ON_A_PAGE]]
        cards += ['<td width="33%" style="border: none"></td>'] * (-len(cards) % _ACROSS)
        rows = "".join(f"<tr>{''.join(cards[at : at + _ACROSS])}</tr>" for at in range(0, len(cards), _ACROSS))
        yield f'{PAGE_BREAK}<table width="99%">{rows}</table>'


def _chart(document: QTextDocument, exercises: Sequence[Exercise]) -> str:
    style = f'style="border: 1px solid {LIGHT.muted}; padding: 3px 6px; font-size: 14px; vertical-align: middle"'
    days = (QLocale().dayName(day, QLocale.FormatType.ShortFormat) for day in range(1, 8))
    head = f'<th width="37%" {style}></th>' + "".join(f'<th width="9%" {style}>{escape(day)}</th>' for day in days)
    boxes = f"<td {style}></td>" * 7
    names = (f"{_picture(document, each, 30)} {escape(shown_text(each.text))}" for each in exercises)
    rows = (f"<tr><td {style}>{name}</td>{boxes}</tr>" for name in names)
    return f'<table width="99%"><thead><tr>{head}</tr></thead>{"".join(rows)}</table>'


def _card(document: QTextDocument, exercise: Exercise) -> str:
    text, picture = shown_text(exercise.text), _picture(document, exercise, _PICTURE)
    size, room = 28 if len(text) < 13 else 20 if len(text) < 40 else 14, 34 if picture else 120
    words = f'<p align="center" style="font-size: {size}px; font-weight: 600">{escape(text)}</p>'
    style = f"border: 1px dashed {LIGHT.muted}; padding: {room}px 8px; vertical-align: middle"
    return f'<td width="33%" style="{style}"><p align="center">{picture}</p>{words}</td>'


def _picture(document: QTextDocument, exercise: Exercise, side: int) -> str:
    if not (path := item_picture(exercise.text, exercise.level, exercise.sound, exercise.position)):
        return ""
    drawn = QImage(side * _ZOOM, side * _ZOOM, QImage.Format.Format_RGB32)
    drawn.fill(Qt.GlobalColor.white)
    with QPainter(drawn) as painter:
        paint_picture(painter, QRectF(drawn.rect()), path)
    return image(document, drawn, side, side).replace("<img", '<img style="vertical-align: middle"')
