"""Practice, sessions, homework and teachers' recordings share one way from the microphone to a judged attempt."""

import threading

import numpy as np
import pytest

from articulens.audio.files import read_audio
from articulens.clinic.model import Level
from articulens.clinic.planning import Choice
from articulens.demo import DEMO
from articulens.homework.setting import assign, exercises_for
from articulens.practice.history import History
from articulens.takes import attempts
from articulens.takes.models import has_model_recording
from articulens.views.takes.tries import TryChooser
from tests.app.clinic.cases import add_client, start
from tests.app.clinic.hands import imitated

pytestmark = pytest.mark.clinic


def demo(number):
    return read_audio(next(DEMO.glob(f"practice/{number}-*.opus")))


@pytest.fixture
def homework_page(window, hands, records, tmp_path):
    client, path = add_client(records), tmp_path / "week.articulens-homework"
    exercises = exercises_for(records, client, [Choice(records.targets(client.id)[0], Level.WORD)])[:2]
    assign(records, client, exercises, path, title="Week 1", message="", repeats=3)
    window.open_files([path])
    hands.finish_work()
    return window.page("homework")


def test_room_noise_does_not_count_as_homework(homework_page, hands):
    chance, time = np.random.default_rng(0), np.arange(32_000) / 16_000
    hiss = chance.normal(0, 0.02, len(time))
    for noise in (hiss, hiss * (0.05 + np.exp(-(((time - 1) / 0.2) ** 2))), hiss * (0.05 + 9 * (time % 0.4 < 0.01))):
        homework_page.record.recorded.emit(noise.astype(np.float32))
        hands.finish_work()
    assert not homework_page.homework.attempts and not list(homework_page.homework.folder.rglob("*.flac"))
    homework_page.record.recorded.emit(imitated(homework_page.items.value.text))
    hands.finish_work()
    assert homework_page.homework.done_today() == {0: 1}


def test_the_apps_own_playback_is_not_saved_as_a_try(homework_page, hands, records, wait):
    def play_back(staging, record):
        staging.hear_model()
        wait(lambda: staging.transport.model_heard is not None)
        record.recorded.emit(np.pad(0.3 * staging.transport.model_heard, 3000))
        hands.finish_work()

    play_back(homework_page.staging, homework_page.record)
    assert not homework_page.homework.attempts and "reference's voice" in homework_page.status.text()
    screen = hands.run(start(records, add_client(records, "Another sample client")))
    play_back(screen.conductor.staging, screen.record)
    assert not screen.sitting.trials


def test_an_unrelated_sentence_does_not_become_a_words_model(window, hands, tmp_path):
    window.state.go("clinic")
    window.page().lists.click()
    screen = window.page().screen_on_top
    (tmp_path / "Week 1.csv").write_text("rabbit\n")
    window.open_files([tmp_path / "Week 1.csv"])
    hands.dialog.main_button.click()
    for number, is_saved in ((7, False), (8, False), (1, True)):
        screen.record.recorded.emit(demo(number))
        hands.finish_work()
        assert has_model_recording("rabbit") == is_saved


def test_a_practice_take_is_on_the_disk_before_it_is_analysed_and_outlives_quitting(window, hands, monkeypatch):
    window.state.go("practice", text="key")
    hands.finish_work()
    go_on, analyse = threading.Event(), attempts.tolerant_track
    monkeypatch.setattr(attempts, "tolerant_track", lambda *arguments: go_on.wait() and analyse(*arguments))
    window.page().bench.coach.record.recorded.emit(demo(3))
    early = History(None).takes(pytest.fail)
    go_on.set()
    window.close()
    [take] = History(None).takes(pytest.fail)
    assert [each.verdicts for each in early] == [()] and np.allclose(take.audio(), demo(3), atol=1e-4)
    assert take.judged() == [True, True]


def test_one_click_judges_another_try_in_the_take(window, hands):
    window.state.go("practice", text="key")
    hands.finish_work()
    bench = window.page().bench
    bench.coach.record.recorded.emit(np.concatenate([demo(3), np.zeros(4000, np.float32), demo(4)]))
    hands.finish_work()
    chooser = bench.findChild(TryChooser)
    assert chooser.choices[1].isChecked() and bench.coach.remarks.remark.verdict == "wrong"
    chooser.choices[0].click()
    hands.finish_work()
    assert bench.coach.remarks.remark.verdict == "right"
    assert [take.judged() for take in History(None).takes(pytest.fail)] == [[True, True]]
