"""Every message for a person goes through one catalogue."""

import ast
import gettext
import re
import string

import pytest
from babel.messages.mofile import write_mo
from PySide6.QtWidgets import QAbstractButton, QLabel

from articulens.audio.files import read_audio
from articulens.demo import DEMO
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.packs.catalogue import open_pack
from articulens.settings import load_settings
from articulens.takes.tracks import take_track
from articulens.translation import LANGUAGES, use_language
from cgmr_core import messages
from cgmr_core.errors import InputError
from recipes.messages import ROOT, template, updated


@pytest.fixture(scope="module")
def marked_folder(tmp_path_factory):
    """A translation that puts each message between ⟦ and ⟧."""
    catalogue, folder = template(), tmp_path_factory.mktemp("translations")
    for message in catalogue:
        message.string = f"⟦{message.id}⟧"
    (path := folder / "xx/LC_MESSAGES").mkdir(parents=True)
    with (path / f"{messages.DOMAIN}.mo").open("wb") as file:
        write_mo(file, catalogue)
    return folder


@pytest.fixture
def marked(marked_folder, monkeypatch):
    own = gettext.bindtextdomain(messages.DOMAIN)
    monkeypatch.setenv(messages.LANGUAGE_VARIABLE, "xx")
    gettext.bindtextdomain(messages.DOMAIN, marked_folder)
    messages.catalogue.cache_clear()
    yield
    gettext.bindtextdomain(messages.DOMAIN, own)
    messages.catalogue.cache_clear()


def test_services_speak_the_persons_language(marked, tmp_path):
    found = compare(read_audio(DEMO / "practice/4-key-said-as-tea.opus"), "key", Speaker(open_pack()))
    assert all(text.startswith("⟦") for text in (found.sounds[0].cue.text, *found.lines()))
    (tmp_path / "take.wav").write_bytes(b"not sound")
    with pytest.raises(InputError, match=r"take\.wav: ⟦"):
        read_audio(tmp_path / "take.wav")


def test_the_window_speaks_it_and_works_in_it(marked, window, wait):
    window.state.go("practice", text="key")
    page = window.page()
    wait(lambda: not window.state.tasks.busy)
    page.bench.coach.record.recorded.emit(audio := read_audio(DEMO / "practice/4-key-said-as-tea.opus"))
    wait(lambda: not window.state.tasks.busy)
    assert page.bench.pairing.second.sounds == take_track(audio, "key", window.state.speaker).sounds
    for name in ("home", "practice", "guided", "mirror", "history", "homework", "clinic", "people", "settings"):
        window.state.go(name)
        wait(lambda: not window.state.tasks.busy)
        shown = [
            each.text() for kind in (QLabel, QAbstractButton) for each in window.findChildren(kind) if each.isVisible()
        ]
        assert [text for text in shown if "⟦" not in text and sum(map(str.isalpha, text)) > 10] == []


def test_each_message_is_whole_and_gets_a_value_for_each_field():
    faults = []
    for path in (*ROOT.glob("app/**/*.py"), *ROOT.glob("cgmr_core/**/*.py")):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("tr", "InputError") and call.args:
                text, *values = call.args
                if isinstance(text, ast.JoinedStr | ast.BinOp):
                    faults.append(f"{path.name}:{call.lineno}")
                elif isinstance(text, ast.Constant) and not any(isinstance(value, ast.Starred) for value in values):
                    numbered = {name for _, name, *_ in string.Formatter().parse(text.value) if name and name.isdigit()}
                    if values and numbered != set(map(str, range(len(values)))):
                        faults.append(f"{path.name}:{call.lineno}")
    assert not faults, faults


def marks_in(text):
    """What must be the same in every language: the fields, and the sounds that a cue names."""
    fields = {(name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name is not None}
    return fields, set(re.findall(r"/[^/\s]{1,2}/", text))


@pytest.mark.parametrize("language", [code for code in LANGUAGES if code])
def test_every_message_of_the_learners_pages_is_translated_and_compiled(language):
    """`python -m recipes.messages` adds the entries that are missing, and compiles them."""
    entries = [message for message in updated(language) if message.id]
    use_language(language)
    assert [message.id for message in entries if not message.string] == []
    assert [message.id for message in entries if marks_in(message.id) != marks_in(message.string)] == []
    assert [message.id for message in entries if messages.catalogue().gettext(message.id) != message.string] == []


def test_choosing_a_language_opens_the_window_in_it_and_says_that_a_machine_translated_it(window, wait):
    window.state.go("settings")
    window.page().language.choices.choose("es")
    window.page().language.choices.activated.emit(1)
    wait(lambda: window.successor)
    try:
        assert not window.isVisible() and window.successor.current == "settings"
        assert window.successor.sidebar.buttons["home"].accessibleName() == "Inicio"
        assert window.successor.page().language.note.isVisible() and load_settings().language == "es"
    finally:
        window.successor.close()
        window.successor.deleteLater()
