"""What each released version stored must open whole."""

import json
import shutil
from pathlib import Path

import pytest

from articulens.backup import restore
from articulens.clinic.caseload import caseload
from articulens.clinic.model import Score
from articulens.clinic.records import Records
from articulens.clinic.transfer import import_client
from articulens.feedback.compare import compare
from articulens.hearing import networks_mark
from articulens.homework.doing import list_homework, open_homework
from articulens.homework.setting import merge_returned
from articulens.packs.catalogue import open_pack, pack_folder
from articulens.people import person_named
from articulens.practice.history import History
from articulens.profiles import bring_up_to_date, standing_of
from articulens.settings import load_settings
from articulens.takes.models import model_recording
from cgmr_core.errors import InputError

FIXTURES = sorted(Path(__file__).parents[1].glob("fixtures/version-*.tar.xz"))


@pytest.fixture(params=FIXTURES, ids=lambda path: path.name)
def saved(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path / "saved", filter="data")
    return tmp_path / "saved"


def check_client():
    records = Records()
    (case,) = caseload(records)
    assert (case.client.name, case.client.notes) == ("Sample client", "A note.")
    trials = [result.trial for result in records.results(case.client.id)]
    assert [trial.score for trial in trials] == [Score.CORRECT, Score.CORRECT, Score.CLOSE, Score.INCORRECT]
    assert all(records.trial_path(case.client.id, trial.id).is_file() for trial in trials)


def check_everything():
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


def test_the_data_folder_opens(saved, home):
    shutil.copytree(saved / "data", home)
    check_everything()


def test_the_backup_restores(saved):
    restore(saved / "all.articulens-backup")
    check_everything()


def test_the_exchanged_files_open(saved):
    import_client(Records(), saved / "one.articulens-client")
    check_client()
    assert open_homework(saved / "set.articulens-homework").next_exercise() == 0
    assert merge_returned(Records(), saved / "done.articulens-practice").added == 1


def test_a_pack_from_other_networks_is_retrained_and_one_from_a_newer_app_is_refused(saved, home):
    shutil.copytree(saved / "data", home)
    path = pack_folder("Small") / "manifest.json"
    manifest = json.loads(path.read_bytes())
    path.write_text(json.dumps(manifest | {"networks": "others"}))
    (path.parent / "mixture-replay.npz").unlink()
    check_everything()
    assert open_pack("Small").manifest.revision != manifest["revision"]
    path.write_text(json.dumps(manifest | {"format_version": 99}))
    with pytest.raises(InputError, match="newer"):
        open_pack("Small")


def test_the_built_in_pack_was_trained_on_these_networks():
    assert FIXTURES
    assert open_pack().manifest.networks == networks_mark()
