"""What each released version stored must open whole."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from articulens.backup import restore
from articulens.clinic.caseload import caseload
from articulens.clinic.lock import Keyhole
from articulens.clinic.model import Score
from articulens.clinic.pictures import photo_path
from articulens.clinic.records import Records
from articulens.clinic.skill import Skill
from articulens.clinic.transfer import import_client
from articulens.course.learner import learner_of
from articulens.course.placement import Placement
from articulens.feedback.compare import compare
from articulens.hearing import networks_mark
from articulens.homework.doing import list_homework, open_homework
from articulens.homework.setting import merge_returned
from articulens.packs.catalogue import open_pack, pack_folder
from articulens.people import person_named
from articulens.practice.history import History
from articulens.profiles import bring_up_to_date, standing_of
from articulens.settings import load_settings
from articulens.storage import FORMAT_VERSION, read_as
from articulens.takes.models import model_recording
from cgmr_core.errors import InputError

PASSPHRASE = "five green cafés"
FIXTURES = sorted(Path(__file__).parents[1].glob("fixtures/version-*.tar.xz"))


@pytest.fixture(params=FIXTURES, ids=lambda path: path.name)
def saved(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path / "saved", filter="data")
    return tmp_path / "saved"


def check_client():
    records = Records()
    (case,) = (case for case in caseload(records) if case.client.name == "Sample client")
    assert case.client.notes == "A note."
    trials = [result.trial for result in records.results(case.client.id)]
    assert [trial.score for trial in trials] == [Score.CORRECT, Score.CORRECT, Score.CLOSE, Score.INCORRECT]
    assert all(records.trial_path(case.client.id, trial.id).is_file() for trial in trials)


def check_young_client():
    records = Records()
    (client,) = (case.client for case in caseload(records) if case.client.name == "Young client")
    (target,), (screening,) = records.targets(client.id), records.screenings(client.id)
    assert (client.born, target.skill, target.goal is not None) == (date(2021, 3, 1), Skill.pattern("fronting"), True)
    (naming,) = records.namings(screening.id)
    assert naming.confirmed and len(records.trial_audio(client.id, naming)) > 8000


def is_from_version_2(saved):
    return (saved / "encrypted.articulens-client").exists()


def check_everything(saved):
    settings = load_settings()
    person = person_named(settings.person)
    assert (settings.theme, person.problem_sounds, person.dialect) == ("dark", ("R",), (("TH", "F"),))
    assert [len(take.audio()) > 16_000 for take in person.takes()] == [True, True]
    pack = open_pack(person.reference)
    assert [len(pack.audio(prompt)) // 160 + 1 == len(pack.positions(prompt)) for prompt in pack.prompts] == [True] * 2
    bring_up_to_date(person)
    speaker = standing_of(person).speaker
    assert speaker.adapted and speaker.pack.name == pack.name
    (take,) = History(person).takes(pytest.fail)
    assert [sound.verdict for sound in compare(take.audio(), take.text, speaker).sounds] == ["right", "right"]
    assert len(model_recording("key")) == len(take.audio())
    assert [len(homework.attempts) for homework in list_homework(pytest.fail)] == [1]
    check_client()
    if is_from_version_2(saved):
        check_young_client()
        learner = learner_of(person)
        assert (settings.audience, learner.phrases, learner.finished[0].key) == ("clients", ("Good morning",), "R")
        assert read_as(person.folder / "placement.json", Placement).takes == 2
        Keyhole().check("2580")
        assert photo_path("key").read_bytes() == b"a photo"


def test_the_data_folder_opens(saved, home):
    shutil.copytree(saved / "data", home)
    check_everything(saved)


def test_the_backup_restores(saved):
    assert not restore(saved / "all.articulens-backup").records_damaged
    check_everything(saved)


def test_the_exchanged_files_open(saved):
    import_client(Records(), saved / "one.articulens-client")
    check_client()
    assert open_homework(saved / "set.articulens-homework").next_exercise() == 0
    assert merge_returned(Records(), saved / "done.articulens-practice").added == 1
    if is_from_version_2(saved):
        import_client(Records(), saved / "encrypted.articulens-client", passphrase=PASSPHRASE)
        check_young_client()


def test_a_pack_from_other_networks_is_retrained_and_one_from_a_newer_app_is_refused(saved, home):
    shutil.copytree(saved / "data", home)
    path = pack_folder("Small") / "manifest.json"
    manifest = json.loads(path.read_bytes())
    path.write_text(json.dumps(manifest | {"networks": "others"}))
    (path.parent / "mixture-replay.npz").unlink()
    check_everything(saved)
    assert open_pack("Small").manifest.revision != manifest["revision"]
    path.write_text(json.dumps(manifest | {"format_version": 99}))
    with pytest.raises(InputError, match="newer"):
        open_pack("Small")


def test_each_format_version_has_its_fixture():
    assert len(FIXTURES) == FORMAT_VERSION


def test_the_built_in_pack_was_trained_on_these_networks():
    assert open_pack().manifest.networks == networks_mark()
