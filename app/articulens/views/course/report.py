"""A learner's progress on one page, for a teacher."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from PySide6.QtGui import QTextDocument

from articulens.course.progress import FEWEST, RECENT, checks_by_day, progress_by_sound, told
from articulens.course.today import Course
from articulens.tally import Tally
from articulens.views.printing import charts, paragraph, table, write_pdf
from articulens.views.widgets.chart import Chart, Line
from articulens.views.widgets.forms import day_title
from cgmr_core.messages import tr

_SOUNDS, _PLACED, _CHARTS = 8, 4, 2


def write_report(path: Path, name: str, course: Course) -> None:
    write_pdf(path, tr("Pronunciation practice"), name, lambda document: _parts(document, name, course))


def _parts(document: QTextDocument, name: str, course: Course) -> Iterator[str]:
    language, days = course.pack.language, course.days_practised()

    def title(sound: str) -> str:
        return f"/{language.symbol(sound)}/ {language.key_word(sound)}"

    yield paragraph(tr("Pronunciation practice"), "title") + paragraph(name[:60], "heading")
    period = " – ".join(dict.fromkeys(map(day_title, days[:1] + days[-1:])))
    counts = tr("Days of practice: {0} · Recordings: {1}", len(days), len(course.takes))
    yield paragraph(f"{period} · {counts} · {tr('Printed {0}', day_title(date.today()))}", "muted")
    if placement := course.placement:
        yield paragraph(tr("Placement, {0}", day_title(placement.day)), "heading")
        rows = [
            (
                title(weak.sound),
                tr("{0} of {1}", weak.errors, weak.chances),
                title(said) if (said := weak.usually) in language.sounds else "–",
            )
            for weak in placement.sounds[:_PLACED]
        ]
        clear = tr("Your speech was clear") if placement.is_clear else tr("Too little was heard to tell")
        yield table((tr("Sound"), tr("Wrong"), tr("Usually said as")), rows) if rows else paragraph(clear)
    progress = [one for one in progress_by_sound(course.takes) if one.sound in language.sounds][:_SOUNDS]
    yield paragraph(tr("Sounds in practice, the weakest first"), "heading")
    tried = [(title(one.sound), str(len(one.verdicts)), told(one.at_first), told(one.lately)) for one in progress]
    yield table((tr("Sound"), tr("Tries"), tr("Right at first"), tr("Right lately")), tried)
    series = {title(one.sound): by_day for one in progress if len(by_day := one.by_day()) > 1}
    if drawn := [Chart(sound, [Line(tr("Right"), by_day)], list(by_day)) for sound, by_day in series.items()][:_CHARTS]:
        yield charts(document, drawn)
    heard = sum((Tally(done.heard, 0, done.asked) for done in course.learner.finished[-20:]), Tally())
    if heard.total:
        yield paragraph(tr("{0} of {1} right in recent lessons.", heard.correct, heard.total), lead=tr("Listening."))
    if checks := list(checks_by_day(course.takes).items())[-4:]:
        results = "; ".join(f"{day_title(day)}: {tally.correct}/{tally.total}" for day, tally in checks)
        yield paragraph(results, lead=tr("Words not practised before."))
    about = tr(
        "Every figure is the app's estimate from sound, and a close call counts as not yet right. “At first” and "
        "“lately” are up to {0} tries each, on whatever was practised then, so a change may only mean easier or harder "
        "words. Fewer than {1} tries are shown as a count. This is not a test result or a diagnosis."
    )
    yield paragraph(about.format(RECENT, FEWEST), "small", lead=tr("How to read this."))
