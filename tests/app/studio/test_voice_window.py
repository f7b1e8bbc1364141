"""Any text in the real window: its voice, its guessed words and its tune."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from articulens.clinic.corrections import delete_client
from articulens.clinic.model import Level
from articulens.clinic.records import Records
from articulens.takes.tracks import Aim, Origin
from tests.app.clinic.cases import add_client, start
from tests.app.clinic.hands import Hands

pytestmark = pytest.mark.studio


def test_the_voice_is_offered_once_and_then_says_any_text(window, shown, press, wait, sound, voice_model):
    window.state.go("practice", text="thank you")
    bench = shown().bench
    assert "92 MB" in window.notice.text
    window.notice.buttons[2].click()
    bench.practise(Aim("goodbye"))
    assert shown() and not window.notice.text
    press(Qt.Key.Key_L)
    window.notice.buttons[1].click()
    window.findChild(QFileDialog).fileSelected.emit(str(voice_model.parent))
    wait(lambda: bench.pairing.first.origin is Origin.VOICE)
    assert "synthetic voice" in bench.heads.captions[0].note.text() and bench.coach.sounds.text() == "/ˌɡʊdˈbaɪ/"
    window.findChild(QFileDialog).reject()

    bench.practise(Aim("good night"))
    wait(lambda: bench.text == "good night")
    bench.listen()
    wait(lambda: bench.transport.playing)
    assert bench.pairing.first.origin is Origin.VOICE
    loaded = []
    bench.loop.loaded.connect(loaded.append)
    bench.practise(Aim("Goodbye."))
    assert shown() and loaded[0].first.origin is Origin.VOICE, "what was said before is there at once"


def test_a_guess_is_shown_and_corrected_in_plain_letters(qtbot, window, shown):
    window.state.go("practice", text="Zorpik")
    bench = shown().bench
    assert "a guess, ZOR-pik" in bench.coach.word_links[0].text()
    bench.coach.word_links[0].click()
    dialog = QApplication.activeModalWidget()
    qtbot.keyClicks(dialog.typed, "zawr-PEEK")
    dialog.main_button.click()
    assert shown().bench.coach.sounds.text() == "/zɔɹˈpik/" and "guess" not in bench.coach.word_links[0].text()


def test_the_tune_of_both_is_drawn_word_for_word(window, shown, press, demo_file, wait):
    window.state.go("practice", file=demo_file(7))
    bench = shown().bench
    press(Qt.Key.Key_I)
    wait(lambda: bench.tune_view.drawn)
    words = [word for _, word in bench.tune_view.pitch.getAxis("top")._tickLevels[0]]
    assert words == ["the", "cat", "is", "licking", "the", "cake"] and len(bench.tune_view.pitch.listDataItems()) == 2
    assert "pace" in bench.tune_view.remark.text() and window.minimumSizeHint().height() <= 720


def test_a_clients_phrase_is_spoken_and_deleted_with_them(qtbot, voice, window, wait, home):
    records = Records()
    sitting = start(records, add_client(records), Level.PHRASE)
    Hands(window, qtbot, wait).open_clinic().caseload.panel.resume.click()
    staging = window.page().screen_on_top.conductor.staging
    wait(lambda: staging.transport.pairing and staging.transport.pairing.first.origin is Origin.VOICE)
    assert list(home.rglob(".spoken/*.flac"))
    window.state.go("home")
    delete_client(records, sitting.client)
    assert not list(home.rglob("*.flac"))
