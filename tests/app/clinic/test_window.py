"""The clinic in the real window, with the virtual microphone."""

import csv
from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication

from articulens.audio.files import read_audio
from articulens.clinic.caseload import caseload, person_of
from articulens.clinic.model import Feedback, Level, Phase, Score
from articulens.clinic.report import Scope
from articulens.clinic.reserved import reserved_words
from articulens.demo import DEMO
from articulens.packs.catalogue import open_pack
from articulens.takes.models import has_model_recording
from articulens.views.clinic.pdf import write_report
from tests.app.clinic.cases import AWKWARD, add_client, pdf_text, play, start, visible_text
from tests.app.clinic.hands import PIN, imitated

pytestmark = pytest.mark.clinic


def test_a_whole_case(window, hands, speak, wait, records, tmp_path, home):
    window.state.go("clinic")
    page = window.page()
    panel = page.caseload.panel

    page.caseload.add.click()
    setting_up = hands.dialog
    for field, text in ((setting_up.name, "Sample clinician"), (setting_up.pin, PIN), (setting_up.again, PIN)):
        field.setText(text)
    setting_up.noted.click()
    setting_up.main_button.click()
    form = hands.dialog
    form.name.setText(AWKWARD)
    form.notes.setPlainText("a private remark")
    form.recordings.click()
    form.add_target.click()
    hands.dialog.error.choose("W")
    hands.dialog.main_button.click()
    form.main_button.click()
    client = panel.client
    [target] = records.targets(client.id)
    assert panel.name.text() == AWKWARD and len(target.probe_words) == 10

    hands.choose_from(panel.more, "Enrol")
    enrolment = window.page()
    assert enrolment.step.sounds.chosen == ("R",)
    enrolment.step.next.click()
    enrolment.step.next.click()
    step = enrolment.step
    while not step.finish.isEnabled():
        step.record.recorded.emit(imitated(step.session.prompt.text))
        wait(lambda: not step.checking)
        for keep in [each for each in step.notice.buttons if each.text() == "Keep it"]:
            keep.click()
    step.finish.click()
    wait(lambda: window.current == "clinic")
    hands.unlock()
    person = person_of(records, client)
    assert person.has_profile and not any(reserved_words([target]).occurs_in(take.text) for take in person.takes())

    panel.start.click()
    hands.dialog.trials.setValue(30)
    hands.dialog.play_model.setChecked(False)
    hands.dialog.main_button.click()
    screen = page.screen_on_top
    sitting = screen.sitting
    hands.press("Space")
    speak(imitated(sitting.turn.text))
    hands.press(*"3" * 14)
    assert screen.counter.text() == "Probe before 15 of 15"
    assert not screen.stage.mouths.isVisible() and "so far" not in visible_text(screen)
    assert {row.text(1) + row.text(3) for row in screen.panel.recent.rows} == {"•"}
    hands.press("3", "Space")
    speak(imitated(sitting.turn.text))
    wait(lambda: screen.conductor.staging.tried)
    assert screen.stage.mouths.isVisible() and not screen.panel.recent.rows[0].text(3)
    hands.score("1111111233Z")
    assert screen.counter.text() == "Trial 10 of 30"
    hands.press("1")
    assert sitting.turn.level is Level.PHRASE and "8 of 10: up to phrases" in screen.status.text()
    hands.press(*"1113111123" * 2)
    assert sitting.accuracy == (22, 30) and sitting.turn.phase is Phase.AFTER
    hands.press(*"1" * 15)
    screen.finish.click()
    hands.unlock()
    results = records.results(client.id)
    assert len(results) == 60 and [result.opinion.adapted for result in results if result.trial.recorded] == [True] * 2

    panel.sessions.copy.click()
    assert "words 8/10 (80%), phrases 14/20 (70%)" in QGuiApplication.clipboard().text()
    panel.sessions.rescore.click()
    hands.press("1")
    assert hands.dialog.review.agreement == (0, 1)
    hands.dialog.accept()
    panel.tabs.setCurrentWidget(panel.progress)
    panel.progress.pdf.click()
    hands.dialog.main_button.click()
    hands.choose_file(tmp_path / "report.pdf")
    report = pdf_text(tmp_path / "report.pdf")
    assert AWKWARD in report and "14 of 20 tries" in report and "private" not in report
    panel.progress.csv.click()
    hands.choose_file(tmp_path / "trials.csv")
    assert len(list(csv.DictReader((tmp_path / "trials.csv").read_text("utf-8-sig").splitlines()))) == 60

    panel.tabs.setCurrentWidget(panel.homework)
    panel.homework.new.click()
    hands.dialog.targets.lines[0][2].choose(Level.WORD)
    hands.dialog.form.choose(".articulens-homework")
    hands.dialog.main_button.click()
    hands.choose_file(tmp_path / "week")
    window.open_files([tmp_path / "week.articulens-homework"])
    learner = window.page("homework")
    hands.press("Space")
    speak(imitated(learner.items.value.text))
    learner.stage.rating_buttons[Score.CLOSE].click()
    hands.finish_work()
    learner.send.click()
    hands.choose_file(tmp_path / "back")
    for told in ("added: 1. Already in the record: 0", "added: 0. Already in the record: 1"):
        window.open_files([tmp_path / "back.articulens-practice"])
        hands.unlock()
        hands.finish_work()
        assert told in window.notice.text
    panel.homework.score.click()
    hands.press("1")
    hands.dialog.accept()
    [returned] = [result for result in records.results(client.id) if result.trial.phase is Phase.HOMEWORK]
    assert (returned.trial.score, returned.trial.self_rating) == (Score.CORRECT, Score.CLOSE) and returned.opinion

    hands.choose_from(panel.more, "Export")
    hands.dialog.decline.click()
    hands.choose_file(tmp_path / "case")
    hands.choose_from(panel.more, "Delete")
    hands.dialog.main_button.click()
    assert caseload(records) and "not this client's name" in hands.dialog.notice.text
    hands.dialog.name.setText(AWKWARD.upper())
    hands.dialog.main_button.click()
    hands.finish_work()
    left = [path for path in home.rglob("*") if path.is_file()]
    assert {path.name for path in left} == {"records.sqlite", "pin.json", "clinician.json"}
    assert not [path for path in left if b"O'Hara" in path.read_bytes()]
    assert "Hara" not in visible_text(window)
    page.load.click()
    hands.choose_file(tmp_path / "case.articulens-client")
    assert len(records.results(client.id)) == 61 and person_of(records, client).has_profile


def test_the_client_sees_no_notes_no_other_client_and_no_picture_before_rating(window, hands, records):
    add_client(records, "Another sample client")
    client = add_client(records, notes="a private remark")
    window.state.notify("Another sample client was imported")
    screen = hands.run(start(records, client, self_rating=True, feedback=Feedback.EVERY))
    staging = screen.conductor.staging
    screen.second_screen.click()
    hands.press("C")
    screen.record.recorded.emit(imitated(screen.sitting.turn.text))
    hands.finish_work()
    assert staging.tried is None and screen.client_window.stage.rating.isVisible()
    screen.client_window.stage.rating_buttons[Score.CLOSE].click()
    assert staging.tried and screen.client_window.stage.prompt.text == screen.stage.prompt.text
    assert not screen.panel.isVisible() and not window.sidebar.isVisible()
    assert not [secret for secret in ("private", "Another") if secret in visible_text(window)]
    hands.press("1")
    assert [(trial.score, trial.self_rating) for trial in screen.sitting.trials] == [(Score.CORRECT, Score.CLOSE)]


def test_a_try_waits_through_a_pause_and_opens_beside_its_model(window, hands, records, wait):
    screen = hands.run(start(records, add_client(records), feedback=Feedback.NONE))
    text = screen.sitting.turn.text
    screen.record.recorded.emit(imitated(text))
    hands.finish_work()
    assert not screen.stage.mouths.isVisible() and screen.conductor.staging.tried is None
    screen.pause.click()
    screen = hands.run(screen.sitting)
    hands.press("D")
    wait(lambda: hands.dialog.view.pairing)
    take = hands.dialog.view.pairing.second
    trial = screen.sitting.waiting
    assert (
        take.text == text and (take.audio == read_audio(records.trial_path(screen.sitting.client.id, trial.id))).all()
    )
    hands.dialog.accept()


def test_a_damaged_profile_is_fitted_again_while_the_session_goes_on(window, hands, records):
    client = add_client(records)
    person = person_of(records, client)
    for prompt in open_pack().prompts[:4]:
        person.save_take(prompt.id, prompt.text, imitated(prompt.text))
    person.profile_path.write_bytes(b"damaged")
    screen = hands.run(start(records, client))
    assert "fitted again" in window.notice.text
    screen.scores[0].click()
    hands.finish_work()
    assert screen.conductor.staging.speaker.adapted and screen.counter.text() == "Trial 2 of 100"


def test_a_take_that_the_disk_refused_can_be_saved_again(window, hands, records):
    screen = hands.run(start(records, add_client(records)))
    obstacle = records.client_folder(screen.sitting.client.id) / "trials"
    obstacle.touch()
    screen.record.recorded.emit(imitated(screen.sitting.turn.text))
    assert not screen.sitting.waiting
    obstacle.unlink()
    window.notice.buttons[0].click()
    assert screen.sitting.waiting.recorded


def test_lists_are_pasted_imported_generated_and_given_a_model(window, hands, records, tmp_path):
    window.state.go("clinic")
    window.page().lists.click()
    screen = window.page().screen_on_top
    (tmp_path / "Week 1.csv").write_text("My words;\nWord;Notes\nrabbit;easy\nrorp;\n")
    window.open_files([tmp_path / "Week 1.csv"])
    hands.dialog.main_button.click()
    assert "Guessed as rorp" in screen.items.rows[1].text(2)
    screen.type.click()
    hands.dialog.text.insertPlainText("ring\nrose")
    hands.dialog.main_button.click()
    screen.generate.click()
    hands.dialog.count.setValue(5)
    hands.dialog.main_button.click()
    screen.record.recorded.emit(imitated("rabbit"))
    hands.finish_work()
    [saved] = records.word_lists()
    assert (saved.name, saved.items[:4], len(saved.items)) == ("Week 1", ("rabbit", "rorp", "ring", "rose"), 9)
    assert has_model_recording("rabbit")


def test_damaged_records_say_so_and_a_backup_mends_them(window, hands, records, tmp_path):
    add_client(records)
    page = hands.open_clinic()
    hands.choose_from(page.backups, "Back up")
    hands.dialog.decline.click()
    hands.choose_file(tmp_path / "all")
    records.database.path.write_bytes(b"damaged" * 99)
    window.state.go("clinic")
    assert "Restore a backup" in visible_text(page) and not page.caseload.isVisible()
    hands.choose_from(page.backups, "Restore")
    hands.choose_file(tmp_path / "all.articulens-backup")
    hands.confirm()
    assert page.caseload.panel.name.text() == "Sample client" and page.caseload.isVisible()


def test_the_report_for_the_record_holds_long_notes_whole(qapp, records, tmp_path):
    client = add_client(records, AWKWARD)
    play(start(records, client), "++-")
    notes = " ".join(f"<i>remark{number}." for number in range(900))
    write_report(records, replace(client, notes=notes), tmp_path / "r.pdf", Scope(for_record=True))
    text = pdf_text(tmp_path / "r.pdf")
    assert "2/3 (67%)" in text and "page 3" in text and all(word in text for word in notes.split())


def test_a_client_is_enrolled_from_a_folder_that_the_clinician_chose(window, hands, records, wait):
    client = add_client(records)
    hands.choose_from(hands.open_clinic().caseload.panel.more, "from recordings")
    hands.choose_file(DEMO / "enrol")
    wait(lambda: window.current == "clinic")
    assert person_of(records, client).has_profile and window.state.guard.locked
