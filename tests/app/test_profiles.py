"""A profile knows what it was fitted from, and is fitted again when that changes."""

import json
import shutil

import numpy as np
import pytest

from articulens.audio.files import read_audio
from articulens.clinic.caseload import person_of, save_client
from articulens.clinic.model import Target
from articulens.clinic.records import Records
from articulens.demo import DEMO
from articulens.enrolment import fitting
from articulens.hearing import Hearing
from articulens.language.base import Position
from articulens.packs import training
from articulens.packs.builder import build_pack
from articulens.packs.catalogue import install_pack, open_pack
from articulens.packs.source import Recording, Source
from articulens.people import person_named
from articulens.profiles import bring_up_to_date, standing_of
from articulens.transcripts import transcript_of
from cgmr_core.phones import Segment, with_silences
from tests.app.clinic.cases import add_client

READINGS = sorted(DEMO.glob("enrol/0[123].opus"))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    recordings = [Recording(path.stem, path.name, read_audio(path), transcript_of(path)) for path in READINGS]
    return build_pack(tmp_path_factory.mktemp("pack"), "Small", Source(recordings), skipped=pytest.fail)


@pytest.fixture
def small(built):
    return install_pack("Small", lambda draft: shutil.copytree(built.folder, draft, dirs_exist_ok=True))


def enrolled(person):
    for path in READINGS:
        person.save_take(path.stem, transcript_of(path), read_audio(path))
    fitting.fit_profile(person)
    assert standing_of(person).speaker.adapted and not standing_of(person).stale
    return person


def refitted(person):
    standing = standing_of(person)
    assert standing.stale and not standing.speaker.adapted
    bring_up_to_date(person)
    assert not standing_of(person).stale
    return standing_of(person).speaker


def test_a_clients_new_reference_and_new_target_take_effect(small):
    records = Records()
    client = add_client(records)
    person = enrolled(person_of(records, client)).saved(reference="Small")
    speaker = refitted(person)
    assert (speaker.pack.name, speaker.profile.reference) == ("Small", "Small")
    save_client(records, client, [*records.targets(client.id), Target(client.id, "K", Position.START, "T")])
    assert "'K'" in refitted(person_of(records, client)).profile.basis


def test_a_pack_from_other_networks_is_never_trained_in_the_windows_process(small, open_window, wait, monkeypatch):
    enrolled(person_named("Ann").saved(reference="Small"))
    path = small.folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"networks": "others"}))
    monkeypatch.setattr(training, "train_models", lambda *_: pytest.fail("trained beside the window"))
    state = open_window().state
    state.set_person(person_named("Ann"))
    assert state.pack.name == "Small" and not state.speaker.adapted
    wait(lambda: state.speaker.adapted)
    assert state.pack.is_current


def test_enrolment_uses_the_persons_dialect():
    hearing = Hearing(read_audio(DEMO / "practice/4-key-said-as-tea.opus"))
    plain, own = (fitting.utterance_of(hearing, "", "key", open_pack(), dialect) for dialect in ((), (("K", "T"),)))
    assert plain.sounds[0].match < 0.2 < 0.8 < own.sounds[0].match
    person = enrolled(person_named("Ann").saved())
    assert refitted(person.saved(dialect=(("TH", "F"),))).dialect == (("TH", "F"),)


def test_a_corpus_with_its_own_sounds_tells_words_apart_by_their_accents(tmp_path):
    recordings = []
    for path, (text, sounds) in zip(READINGS, (("côte", "k o t"), ("côté", "k o t e"), ("cote", "k ɔ t")), strict=True):
        audio = read_audio(path)
        times = np.linspace(0.3, len(audio) / 16_000 - 0.3, len(sounds.split()) + 1).tolist()
        phones = with_silences(list(map(Segment, sounds.split(), times, times[1:])), len(audio) / 16_000)
        positions = np.random.default_rng(0).normal(
            open_pack().positions(open_pack().prompts[0])[0], 2, (len(audio) // 160 + 1, 16)
        )
        recordings.append(Recording(path.stem, path.name, audio, text, phones, positions=positions))
    pack = build_pack(tmp_path, "French", Source(recordings, language="fr"), skipped=pytest.fail)
    sounds = ["".join(pack.words(text)[0].stressed[0]) for text in ("Côté!", "côte", "cote", "co\u0302te\u0301")]
    assert sounds == ["kote", "kot", "kɔt", "kote"]
