"""A clinician's week in the real window."""

from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from articulens.audio.files import write_audio
from articulens.clinic.caseload import caseload, person_of, treated_words
from articulens.clinic.model import Activity, Client, Feedback, Level, Phase, Score, Support, WordList
from articulens.clinic.reserved import reserved_words
from articulens.clinic.skill import Skill
from articulens.clinic.word_lists import save_list
from articulens.course.lessons import Stage
from articulens.course.planning import plan_lesson
from articulens.language.base import Position
from articulens.language.text import shown_text
from articulens.practice.history import History
from articulens.views.clinic.forms import DateField, set_ticked, ticked
from cgmr_core.errors import InputError
from tests.app.clinic.cases import add_client, pdf_text, play, put, sound, start, visible_text, with_target
from tests.app.clinic.hands import PIN, imitated, memo_of

pytestmark = pytest.mark.clinic


def test_from_the_screener_to_a_returned_voice_memo(window, hands, speak, wait, records, tmp_path):
    window.state.go("clinic")
    page = window.page()
    panel = page.caseload.panel
    page.caseload.add.click()
    form = hands.dialog
    for field, text in ((form.name, "Sample clinician"), (form.pin, PIN), (form.again, PIN)):
        field.setText(text)
    form.noted.click()
    form.main_button.click()
    form = hands.dialog
    form.name.setText("Sample child")
    hands.qtbot.keyClicks(form.born, f"25 March {date.today().year - 5}")
    assert form.listens.isChecked()
    form.recordings.click()
    form.main_button.click()
    child = panel.client

    # The child says /t/ and /d/ for /k/ and /ɡ/. The app hears one of those; the clinician marks the rest.
    panel.tabs.setCurrentWidget(panel.screener)
    panel.screener.new.click()
    screen = page.screen_on_top
    while word := screen.screener.word:
        assert screen.stage.prompt.picture and not screen.stage.prompt.text
        if word == "cup":
            hands.press("Space")
            speak(imitated("top"))
            wait(lambda: not screen.is_hearing)
            assert screen.cells[0].text() == "k→t"
            hands.press("Right", "1")
        else:
            for place in (at for at, label in enumerate(screen.screener.naming.meant) if label in ("K", "G")):
                screen.cells[place].click()
                hands.press("2")
        hands.press("Return")
    screen.finish.click()
    assert "Sample" not in visible_text(window)
    hands.unlock()
    assert "Fronting" in panel.screener.summary.text() and "Never said: k ɡ." in panel.screener.summary.text()
    panel.screener.add.click()
    [target] = records.targets(child.id)
    assert (target.title, target.goal.percent) == ("Fronting of /k ɡ/", 80)

    other = add_client(records, "Sample other", ("S",))
    page.enter()
    page.group.click()
    form = hands.dialog
    set_ticked(form.clients.rows[1], True)
    form.plan.click()
    plan = hands.dialog
    plan.targets.lines[0][2].choose(Activity.PAIRS)
    plan.listening.setValue(2)
    plan.play_model.click()
    assert plan.trials.value() == 40
    plan.main_button.click()
    form.main_button.click()
    screen = page.screen_on_top
    for is_right in (True, False):
        cards = sorted(
            (screen.stage.prompt, screen.stage.other),
            key=lambda card: card.text != shown_text(screen.sitting.turn.text),
        )
        assert all(card.picture and not card.lit for card in cards)
        hands.qtbot.mouseClick(cards[not is_right], Qt.MouseButton.LeftButton)
        assert cards[0].lit
        wait(lambda: not screen.conductor.lingers)
    hands.finish_work()
    hands.press("I", "Space")  # By chance the word may be the one that was just heard, and so count as imitated.
    speak(imitated(screen.sitting.turn.text))
    hands.score("1" * 9 + "3P1N")
    assert screen.sitting.client == other and screen.stage.whose.text() == "Your turn, Sample other"
    hands.score("33N")
    assert "%" not in visible_text(window) and screen.stage.plant.tries == 13
    screen.finish.click()
    hands.confirm()
    hands.unlock()
    assert [result.trial.score for result in records.results(other.id)] == [Score.INCORRECT] * 2
    panel.sessions.copy.click()
    note = QGuiApplication.clipboard().text()
    assert "in a group" in note and "Listening to minimal pairs: 1/2" in note and " min; " in note
    assert "independent 9/10 (90%), cued 1/1" in note and "At criterion in 1 of 3" in note

    panel.tabs.setCurrentWidget(panel.progress)
    assert panel.progress.cards[0].charts[0].chart.goal.percent == 80
    names = []
    for for_record in (False, True):
        panel.progress.pdf.click()
        hands.dialog.reader.choose(for_record)
        hands.dialog.main_button.click()
        names.append(hands.dialog.selectedFiles()[0])
        hands.choose_file(tmp_path / f"{for_record}.pdf")
    parents, record = (pdf_text(tmp_path / f"{for_record}.pdf") for for_record in (False, True))
    assert all(part in parents for part in ("8 times in 10", "9 of 10 were right", "At home.", "Sample clinician"))
    assert ["CONFIDENTIAL" in each for each in (*names, parents, record)] == [False, True, False, True]
    assert "Consonants correct" in record and "Sample other" not in parents + record

    panel.tabs.setCurrentWidget(panel.homework)
    panel.homework.new.click()
    hands.dialog.main_button.click()
    hands.choose_file(tmp_path / "cards.pdf")
    words = [exercise.text for exercise in panel.homework.table.value.exercises[:3]]
    assert all(word in pdf_text(tmp_path / "cards.pdf") for word in words)
    hands.choose_from(panel.homework.again, "video")
    hands.choose_file(tmp_path / "video.mp4")
    assert (tmp_path / "video.mp4").stat().st_size < 16e6

    write_audio(tmp_path / "memo.wav", memo_of(words * 6 + ["umbrella"]))
    names = page.caseload.list
    names.setCurrentRow(1)
    QCursor.setPos(names.viewport().mapToGlobal(names.visualItemRect(names.item(0)).center()))
    window.open_files([tmp_path / "memo.wav"])
    QCursor.setPos(0, 0)
    hands.finish_work()
    form = hands.dialog
    assert len(form.pieces.rows) == 19 and ticked(form.pieces) == form.pieces.values[:18]
    set_ticked(form.pieces.rows[0], False)
    form.main_button.click()
    window.notice.buttons[0].click()
    assert hands.dialog.counter.text() == "Recording 1 of 15"
    hands.press(*"1" * 12, *"333")
    hands.dialog.accept()
    assert [panel.homework.table.rows[0].text(column) for column in (3, 4)] == ["17", "12/15 (80%)"]


def test_a_try_is_only_ever_shown_under_its_own_word(window, hands, records, wait):
    screen = hands.run(start(records, add_client(records), repeats=1, feedback=Feedback.EVERY))
    staging, seen = screen.staging, set()

    def note():
        if (pairing := staging.transport.pairing) and pairing.second:
            seen.add((screen.stage.prompt.text, shown_text(pairing.second.text)))

    screen.conductor.changed.connect(note)
    for is_quick in (True, False):
        word = screen.sitting.turn.text
        screen.record.recorded.emit(imitated(word))
        if not is_quick:
            wait(lambda: staging.tried and not staging.transport.playing)
        screen.scores[0].click()
        assert (screen.stage.prompt.text == shown_text(word)) == is_quick
        wait(lambda: screen.stage.prompt.text == shown_text(screen.sitting.turn.text))
        assert staging.tried is None
    assert len(seen) == 2 and all(heading == tried for heading, tried in seen)


def test_a_word_that_has_not_been_shown_gets_no_score(window, hands, records):
    screen = hands.run(start(records, add_client(records), repeats=1, feedback=Feedback.EVERY))
    screen.record.recorded.emit(imitated(screen.sitting.turn.text))
    screen.scores[0].click()
    screen.scores[0].click()
    assert screen.sitting.accuracy == (1, 1) and screen.stage.prompt.text == shown_text(screen.sitting.turn.text)


def test_the_sound_alone_has_the_live_mirror_and_its_cue(window, hands, records, wait, sound):
    screen = hands.run(start(records, add_client(records, sounds=("S",)), Level.SOUND, self_rating=True))
    poses = []
    screen.staging.reflected.connect(lambda pose, nearness: poses.append(nearness))
    wait(lambda: window.state.recorder.hearing)
    assert "thin stream of air" in screen.stage.mirror.cue.text() and not screen.stage.mouths.isVisible()
    wait(lambda: len(poses) > 1)
    sound.say(imitated("Sam saw six seals in the sea."))
    wait(lambda: max(poses) > 0.1)
    hands.score("1" * 10)
    assert screen.stage.mouths.isVisible() and not window.state.recorder.active
    assert not any(trial.recorded for trial in screen.sitting.trials)
    hands.press("A", "1")
    assert screen.sitting.trials[-1].support is Support.IMITATED


def test_the_plan_names_what_it_leaves_out_of_a_list(window, hands, records):
    client = with_target(records, Skill("K", Position.START))
    probe_word = records.targets(client.id)[0].probe_words[0]
    own = save_list(records, WordList("Mine", "K", Position.START, Level.WORD, ("key", "tea", probe_word)))
    hands.open_clinic().caseload.panel.start.click()
    form = hands.dialog
    form.targets.lines[0][3].choose(own)
    assert form.targets.notice.text == f"Left out (2): tea, {probe_word}"
    form.targets.notice.buttons[0].click()
    hands.dialog.release.click()
    hands.dialog.accept()
    assert form.targets.notice.text == "Left out (1): tea"
    form.before.click()
    form.main_button.click()
    sitting = window.page().screen_on_top.sitting
    assert sitting.turn.phase is Phase.PRACTICE and sitting.session.plan.courses[0].items[Level.WORD] == (
        "key",
        probe_word,
    )


def test_a_form_never_loses_what_was_typed(window, hands, records):
    add_client(records)
    panel = hands.open_clinic().caseload.panel
    panel.edit.click()
    form = hands.dialog
    form.notes.setPlainText("typed")
    form.born.setText("3/4/2021")
    form.main_button.click()
    assert "not a date" in form.notice.text
    hands.press("Escape")
    assert isinstance(hands.dialog, QMessageBox)
    hands.dialog.reject()
    assert hands.dialog is form and form.notes.toPlainText() == "typed"
    form.reject()
    hands.confirm()
    assert not QApplication.activeModalWidget()
    for tab, opener in ((panel.progress, panel.progress.pdf), (panel.homework, panel.homework.new)):
        panel.tabs.setCurrentWidget(tab)
        opener.click()
        form = hands.dialog
        form.message.setPlainText("typed")
        if tab is panel.progress:
            form.name.setText("Sample clinician")
        else:
            set_ticked(form.items.rows[0], False)
            for level in (Level.PHRASE, Level.WORD):
                form.targets.lines[0][2].choose(level)
            assert ticked(form.items) == form.items.values[1:9]
        form.main_button.click()
        assert isinstance(hands.dialog, QFileDialog)
        hands.dialog.reject()
        assert hands.dialog is form and form.message.toPlainText() == "typed"
        form.done(0)


@pytest.mark.parametrize("typed", ["2021-03-05", "2021/3/5", " 5 march 2021", "Mar 5, 2021"])
def test_a_date_is_read_as_people_type_it(window, typed):
    field = DateField(None, "Born")
    field.setText(typed)
    assert field.value == date(2021, 3, 5)
    field.setText("2021-02-30")
    with pytest.raises(InputError, match="Born"):
        assert field.value


def test_withdrawing_consent_asks_once_and_discharge_hides_a_client(window, hands, records):
    client = add_client(records)
    play(start(records, client), "+", recorded=True)
    screen = hands.open_clinic().caseload
    screen.panel.edit.click()
    form = hands.dialog
    form.recordings.click()
    form.main_button.click()
    assert list(records.folder.rglob("*.flac")) and records.get(Client, client.id).consent.recordings
    hands.confirm()
    assert not list(records.folder.rglob("*.flac")) and "Earlier: Recordings may be kept" in visible_text(window)
    hands.choose_from(screen.panel.more, "Discharge")
    assert not screen.shown and len(caseload(records)) == 1
    screen.search.setText("sample")
    screen.panel.readmit.click()
    screen.search.clear()
    assert len(screen.shown) == 1 and screen.panel.start.isVisible()


@pytest.mark.parametrize(
    ("kind", "which", "title"),
    [(1, "S T", "/st/ cluster initial"), (2, "air", "Vocalic /ɹ/ “air”"), (3, "gliding", "Gliding")],
)
def test_each_kind_of_target_can_be_added_with_a_goal(window, hands, records, kind, which, title):
    client = add_client(records, sounds=())
    hands.open_clinic().caseload.panel.edit.click()
    form = hands.dialog
    form.add_target.click()
    target_form = hands.dialog
    target_form.kind.setCurrentIndex(kind)
    target_form.which.choose(which)
    target_form.percent.setValue(90)
    target_form.main_button.click()
    form.main_button.click()
    [target] = records.targets(client.id)
    assert (target.title, target.goal.percent) == (title, 90) and target.probe_words and target.goal.by > date.today()


def test_a_typed_list_is_not_lost_to_escape(window, hands, records):
    page = hands.open_clinic()
    page.lists.click()
    page.screen_on_top.type.click()
    form = hands.dialog
    form.text.insertPlainText("ring")
    form.reject()
    assert isinstance(hands.dialog, QMessageBox) and form.isVisible()
    hands.confirm()
    assert not QApplication.activeModalWidget() and not records.word_lists()


def test_practising_alone_keeps_off_the_probe_words(window, hands, records):
    client = add_client(records, sounds=("K",))
    person, [target] = person_of(records, client), records.targets(client.id)
    plain = plan_lesson(window.state.pack, "K", adult=False, seed=0)
    words = [step.aim.text for step in plain.steps if step.stage is Stage.WORDS]
    put(records, replace(target, probe_words=(words[0], plain.steps[0].texts[0])))
    reserved = reserved_words(records.targets(client.id))
    window.state.change_settings(audience="clients")
    window.state.set_person(person)
    window.state.go("guided", plan=[plain])
    steps = window.page().lesson.steps
    assert steps and not any(reserved.occurs_in(text) for step in steps for text in step.texts)
    window.state.go("practice")
    hands.finish_work()
    prompts = window.page().prompts
    assert prompts.findText(words[0]) < 0 <= prompts.findText(words[-1])
    History(person).keep("kangaroo", sound())
    assert treated_words(records, client).occurs_in("kangaroos")
