"""The clinic in the window, with 200 clients and 200,000 trials, and with ten times as many.

Run: python -m tests.benchmarks.clinic [SCALE]. Each time runs from the click or key to the painted screen.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import astuple, replace
from datetime import timedelta
from pathlib import Path

from articulens.clinic.corrections import delete_client
from tests.benchmarks.timing import Timing, median_seconds

CLIENTS, SESSIONS, TRIALS = 200, 5, 200


def fill(scale):
    """Sessions of 200 trials, saved week by week as in real use. The first client has `scale` times the usual five."""
    from articulens.clinic.lock import set_pin
    from articulens.clinic.model import Goal, new_id, now
    from articulens.clinic.records import Records
    from tests.app.clinic.cases import add_client, put, start
    from tests.app.clinic.hands import PIN, RECOVERY_CODE

    records = Records()
    set_pin(PIN, RECOVERY_CODE)
    first = add_client(records, "A sample client", ("R", "S"))
    put(records, *(replace(target, goal=Goal()) for target in records.targets(first.id)))
    first_targets, session = records.targets(first.id), start(records, first, trials=5000).session
    clients = [replace(first, id=new_id(), name=f"Sample client {number}") for number in range(1, CLIENTS * scale)]
    targets = {each.id: [replace(one, id=new_id(), client_id=each.id) for one in first_targets] for each in clients}
    with records.database.transaction(write=True) as rows:
        rows.run("PRAGMA cache_size = -400000")
        rows.add(*clients, *(target for own in targets.values() for target in own))
        for week in range(SESSIONS * scale):
            day = now() - timedelta(weeks=SESSIONS * scale - week)
            for client_id, own in ({first.id: first_targets} | (targets if week < SESSIONS else {})).items():
                past = replace(session, id=new_id(), client_id=client_id, started=day, finished=True)
                rows.add(past)
                rows.run(
                    """
                    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
                    INSERT INTO trials SELECT lower(hex(randomblob(16))), ?, n, iif(n % 2, ?, ?),
                        iif(n <= 20, 'probe before', iif(n > 180, 'probe after', 'practice')),
                        iif(n BETWEEN 100 AND 180, 'phrase', 'word'), 'rabbit', n BETWEEN 15 AND 186, 0, 0,
                        iif(random() % 3, 'correct', 'incorrect'), NULL, ?, 'independent', '' FROM numbers
                    """,
                    *(TRIALS, past.id, own[0].id, own[1].id, day.isoformat()),
                )
        rows.run("INSERT INTO opinions SELECT id, 0.5, 'unsure', NULL, 1 FROM trials")


def measure(scale):
    """In a fresh process, so that the first visit pays for its imports."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from articulens.views.main_window import MainWindow
    from tests.app.clinic.hands import PIN

    application, window = QApplication([]), MainWindow()
    window.resize(1280, 720)
    window.show()
    QTest.qWaitForWindowActive(window)
    size = f"{CLIENTS * scale:,} clients, {CLIENTS * scale * SESSIONS * TRIALS:,} trials"

    def painted(action):
        began = time.perf_counter()
        action()
        application.processEvents()
        window.repaint()
        return time.perf_counter() - began

    def again(action, reset):
        return statistics.median((painted(reset), painted(action))[1] for _ in range(5))

    def idle():
        while window.state.tasks.busy:
            application.processEvents()
            time.sleep(0.002)

    def visit():
        """Without the check of the PIN, which is slow on purpose and is timed apart."""
        window.state.go("clinic")
        window.state.guard.unlock()

    asking = painted(lambda: window.state.go("clinic"))
    yield Timing("Show the PIN screen, first visit", "window", size, asking)
    time.sleep(0.1)
    yield Timing(
        "Load while the PIN is typed",
        "window",
        size,
        painted(lambda: (application.processEvents(), idle())),
        "in the background, but for the charts",
    )
    yield Timing("Open the caseload, first visit", "window", size, painted(window.state.guard.unlock))
    yield Timing("Open the caseload", "window", size, again(visit, lambda: window.state.go("home")))
    page = window.page()
    panel, own = page.caseload.panel, f"{size}; {SESSIONS * scale * TRIALS:,} of them this client's"
    yield Timing("Check the PIN", "library", "", median_seconds(lambda: window.state.guard.keyhole.check(PIN)))
    idle()
    first_charts = painted(lambda: panel.tabs.setCurrentWidget(panel.progress))
    yield Timing("Open the first charts", "window", own, first_charts)
    charts = again(lambda: panel.tabs.setCurrentWidget(panel.progress), lambda: panel.tabs.setCurrentIndex(0))
    yield Timing("Open a client's charts", "window", own, charts)
    choose = page.caseload.list.setCurrentRow
    yield Timing("Go to another client's charts", "window", own, again(lambda: choose(0), lambda: choose(1)))
    idle()
    yield Timing("Resume a session", "window", size, painted(panel.resume.click))

    from articulens.backup import back_up
    from articulens.clinic.report import Scope, write_trials
    from articulens.views.clinic.pdf import write_report

    screen, pack, waits = page.screen_on_top, window.state.pack, []
    take = pack.audio(min(pack.prompts, key=lambda prompt: abs(prompt.speech_seconds - 0.6)))
    for number in range(TRIALS):
        screen.conductor.go_on()
        idle()
        # The score comes while the take is still being analysed, which is the hard case.
        screen.record.recorded.emit(take)
        waits.append(painted(lambda key=Qt.Key.Key_1 if number % 4 else Qt.Key.Key_3: QTest.keyClick(window, key)))
    assert len(screen.sitting.scored) == TRIALS
    slowest = f"95% within {1000 * statistics.quantiles(waits, n=20)[-1]:.0f} ms"
    yield Timing("Score a trial and show the next", "window", size, statistics.median(waits), slowest)
    idle()
    screen.pause.click()
    visit()
    yield from week(window, scale, painted, again, idle)
    window.close()

    out, records, client = Path(os.environ["ARTICULENS_HOME"]).parent / "out", page.records, panel.client
    for job, work in {
        "PDF report for the record": lambda: write_report(records, client, out, Scope(for_record=True)),
        "CSV of a client's trials": lambda: write_trials(records, client, out),
        "Back up (rows, few recordings)": lambda: back_up(out),
        "Delete a client": lambda: delete_client(records, client),
    }.items():
        yield Timing(job, "library", own, median_seconds(work, 1))


def week(window, scale, painted, again, idle):
    """The screener, a group, and homework for a phone."""
    from PySide6.QtWidgets import QApplication

    from articulens.audio.files import write_audio
    from articulens.clinic.group import Group, plan_group
    from articulens.clinic.material import items_for
    from articulens.clinic.model import Assignment, Exercise, Level
    from articulens.clinic.report import Scope
    from articulens.clinic.skill import Kind, Skill
    from articulens.homework.memo import cut_memo
    from articulens.views.clinic.cards import write_cards
    from articulens.views.clinic.pdf import write_report
    from articulens.views.clinic.video import write_homework_video
    from tests.app.clinic.hands import imitated, memo_of

    page, out = window.page(), Path(os.environ["ARTICULENS_HOME"]).parent
    panel, records = page.caseload.panel, page.records
    client, own = panel.client, f"{SESSIONS * scale * TRIALS:,} trials of this client's"

    def close_dialog():
        if dialog := QApplication.activeModalWidget():
            dialog.done(0)

    def back():
        page.screen_on_top.pause.click()
        window.state.guard.unlock()

    yield Timing("Open the plan of a session", "window", own, again(panel.start.click, close_dialog))
    close_dialog()
    note = again(lambda: panel.tabs.setCurrentWidget(panel.sessions), lambda: panel.tabs.setCurrentIndex(0))
    yield Timing("Open the sessions, with the latest note", "window", own, note)
    panel.tabs.setCurrentWidget(panel.screener)
    proposing, confirming = [], []
    for number in range(2 * scale):
        panel.screener.new.click()
        screen = page.screen_on_top
        while word := screen.screener.word:
            if not number:
                take = imitated(word)
                proposing.append(painted(lambda take=take, screen=screen: (screen.record.recorded.emit(take), idle())))
            confirming.append(painted(screen.confirm.click))
        back()
    screenings = f"{2 * scale} screenings"
    yield Timing("Screener: from a take to its proposal", "window", screenings, statistics.median(proposing))
    yield Timing("Screener: confirm and show the next", "window", screenings, statistics.median(confirming))
    results = again(lambda: panel.tabs.setCurrentWidget(panel.screener), lambda: panel.tabs.setCurrentIndex(0))
    yield Timing("Screener: open the results, compared", "window", screenings, results)

    members = [case.client for case in page.caseload.shown[:4]]
    began = painted(lambda: panel.session_started.emit(Group.start(records, plan_group(records, members, {}))))
    yield Timing("Start a group of four", "window", own, began)
    yield Timing("Pass the turn", "window", "4 clients", again(page.screen_on_top.next_turn.click, idle))
    back()

    [target, _], count = records.targets(client.id), 9 * scale
    words = list(items_for(Skill("R", None, Kind.PLACE), Level.WORD)[:count])
    exercises = [Exercise(target.id, "R", None, Level.WORD, word) for word in words]
    given = Assignment(client.id, "Homework", "", tuple(exercises), 3 if scale == 1 else 1)
    write_audio(out / "memo.wav", memo := memo_of(words[:9] * 3 * scale))
    nine = replace(given, exercises=given.exercises[:9])
    for job, size, work in (
        ("Picture cards", f"{count} items", lambda: write_cards(records, given, out / "cards.pdf")),
        (
            "Homework video",
            f"{count} items × {given.repeats}",
            lambda: write_homework_video(records, given, out / "v.mp4"),
        ),
        (
            "Cut a voice memo",
            f"{len(memo) / 16_000:.0f} s, {27 * scale} tries",
            lambda: cut_memo(nine, out / "memo.wav"),
        ),
        ("PDF report for parents", own, lambda: write_report(records, client, out / "parents.pdf", Scope())),
    ):
        yield Timing(job, "library", size, median_seconds(work, 1))


def run(scales=(1, 10)) -> list[Timing]:
    timings = []
    for scale in scales:
        with tempfile.TemporaryDirectory() as folder:
            environment = os.environ | {"ARTICULENS_HOME": f"{folder}/data", "QT_QPA_PLATFORM": "offscreen"}
            for step in ("fill", "measure"):
                command = [sys.executable, "-m", "tests.benchmarks.clinic", str(scale), step]
                printed = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
                timings += [Timing(*json.loads(line)) for line in printed.splitlines()]
    return timings


if __name__ == "__main__":
    match sys.argv[1:]:
        case [scale, "fill"]:
            fill(int(scale))
        case [scale, "measure"]:
            for timing in measure(int(scale)):
                print(json.dumps(astuple(timing)))
        case scales:
            print(*run(tuple(map(int, scales)) or (1, 10)), sep="\n")
