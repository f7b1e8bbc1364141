"""Small cases for the clinic's tests."""

import subprocess
import zipfile

import numpy as np
from PySide6.QtWidgets import QLabel, QPlainTextEdit

from articulens.clinic.caseload import save_client
from articulens.clinic.model import Activity, Client, Consent, Level, Options, Score, Target, WordList
from articulens.clinic.planning import Choice, plan_session
from articulens.clinic.reserved import reserved_words
from articulens.clinic.sitting import Sitting
from articulens.language.base import Position

AWKWARD = '=Zoë O\'Hara "<b>x</b>" ../a\\b; DROP TABLE clients; --'
SCORES = {"+": Score.CORRECT, "~": Score.CLOSE, "-": Score.INCORRECT}


def sound(seed=0, samples=1600):
    return np.random.default_rng(seed).uniform(-0.3, 0.3, samples).astype(np.float32)


def add_client(records, name="Sample client", sounds=("R",), *, consent=True, notes="", **others):
    client = Client(name, notes, consent=Consent(consent), **others)
    return save_client(records, client, [Target(client.id, each, Position.START, "W") for each in sounds])


def with_target(records, skill, name="Sample client", *, error="", goal=None, **others):
    client = Client(name, consent=Consent(True), **others)
    return save_client(records, client, [Target.on(client.id, skill, error=error, goal=goal)])


def start(records, client, level=Level.WORD, *, activity=Activity.LEVELS, words=None, **options):
    targets = records.targets(client.id)
    own = words and WordList("Mine", targets[0].sound, None, level, tuple(words))
    options = Options(**{"probe_before": False, "probe_after": False} | options)
    choices = [Choice(target, level, own, activity) for target in targets]
    plan = plan_session(choices, options, reserved_words(targets), reads=client.reads)
    return Sitting.start(records, client, plan)


def play(sitting, marks, *, recorded=False):
    """Score a trial for each of + ~ -."""
    trials = []
    for mark in marks:
        if recorded:
            sitting.record(sound(len(sitting.trials)))
        trials.append(sitting.score(SCORES[mark]))
    return trials


def put(records, *rows):
    with records.writing() as writing:
        writing.put(*rows)


def contents(records):
    """Every row, and every other file's bytes, in the data folder."""
    home = records.folder.parent
    with records.database.transaction() as rows:
        dump = sorted(rows.connection.iterdump())
    files = (path for path in home.rglob("*") if path.is_file() and path != records.database.path)
    return dump, {path.relative_to(home): path.read_bytes() for path in files}


def repacked(path, changes):
    """A copy of an archive with entries added, replaced, edited by a function, or removed by None."""
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    copy = path.with_name(f"changed {path.name}")
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (entries | changes).items():
            if data is not None:
                archive.writestr(name, data(entries[name]) if callable(data) else data)
    return copy


def visible_text(widget):
    labels = [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]
    return " ".join(labels + [box.toPlainText() for box in widget.findChildren(QPlainTextEdit) if box.isVisible()])


def pdf_text(path):
    printed = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, text=True, check=True).stdout
    return " ".join(printed.split())
