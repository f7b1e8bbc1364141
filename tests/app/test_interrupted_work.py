"""Enrolments and references that are killed, run twice at once, run again or damaged."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from articulens.backup import back_up
from articulens.cli import main
from articulens.demo import DEMO
from articulens.enrolment.from_folder import enrol_from_folder
from articulens.enrolment.session import EnrolmentSession, Review
from articulens.packs.catalogue import damaged_packs, list_packs, open_pack, pack_folder, remove_damaged_packs
from articulens.people import list_people, person_named, person_to_enrol
from cgmr_core.errors import InputError
from tests.app.clinic.cases import sound


@pytest.fixture
def takes(tmp_path):
    """Two folders of two recordings."""
    for name, pattern in (("one", "0[12].*"), ("two", "0[34].*")):
        (tmp_path / name).mkdir()
        for path in DEMO.glob(f"enrol/{pattern}"):
            shutil.copy(path, tmp_path / name)
    return tmp_path / "one", tmp_path / "two"


@pytest.fixture
def small(home, tmp_path):
    """A reference called Small."""
    shutil.unpack_archive(Path(__file__).parents[1] / "fixtures/version-1.tar.xz", tmp_path / "old", filter="data")
    shutil.copytree(tmp_path / "old/data/references", home / "references")
    return pack_folder("Small")


def keys(name):
    return [take.key for take in person_named(name).takes()]


@pytest.mark.parametrize(
    ("command", "dying"),
    [("enrol", "articulens.enrolment.fitting.adapt"), ("reference build", "articulens.packs.builder.train_models")],
)
def test_what_a_killed_command_leaves_reaches_nobody_and_is_cleared(takes, home, tmp_path, command, dying):
    script = (
        "import os, sys, unittest.mock, articulens.cli\n"
        f"with unittest.mock.patch('{dying}', lambda *_: os._exit(9)): articulens.cli.main(sys.argv[1:])"
    )
    assert subprocess.run([sys.executable, "-c", script, *command.split(), "Sam", takes[0]]).returncode == 9
    assert [*home.rglob("*.flac"), *home.rglob("audio.zip")]
    assert not keys("Sam")
    assert main(["reference", "list"]) == 0
    assert not [*home.rglob("*.flac"), *home.rglob("audio.zip")]


def test_what_version_1_left_when_killed_reaches_nobody_and_is_cleared(home, tmp_path):
    for name in ("Sam", "Kim"):
        person_named(name).save_take("stranger", "hello", sound())
    (draft := home / "references/.draft-abc/new").mkdir(parents=True)
    back_up(tmp_path / "all")
    with zipfile.ZipFile(tmp_path / "all") as archive:
        assert archive.namelist() == ["articulens.json"]
    assert not person_to_enrol("sam").takes()
    person_named("Listed").saved().save_take("own", "hello", sound())
    for folder in (draft.parent, *home.glob("people/*")):
        os.utime(folder, (0, 0))
    assert main(["reference", "list"]) == 0
    assert (keys("Kim"), keys("Listed"), draft.exists()) == ([], ["own"], False)


def test_two_enrolments_of_one_name_do_not_mix(takes):
    refusals = []

    def meanwhile(done):
        if done and not refusals:
            with pytest.raises(InputError, match="being enrolled already") as refusal:
                enrol_from_folder(person_named("SAM"), takes[1], skipped=pytest.fail)
            refusals.append(refusal)

    enrol_from_folder(person_named("Sam"), takes[0], meanwhile, skipped=pytest.fail)
    assert refusals and keys("Sam") == ["01.opus", "02.opus"]


def test_the_window_and_a_command_do_not_mix_their_enrolments_of_one_name(takes):
    waiting = EnrolmentSession(person_named("Sam").saved())
    enrol_from_folder(person_named("Sam"), takes[0], skipped=pytest.fail)
    by_command, own = person_named("Sam"), waiting.keep(Review(sound(), None, False), "")
    assert keys("Sam") == [own.key] and len(by_command.takes()) == 2

    def meanwhile(done):
        if done and not late.count:
            late.keep(Review(sound(), None, False), "")

    late = EnrolmentSession(person_named("Kim").saved())
    with pytest.raises(InputError, match="being enrolled already"):
        enrol_from_folder(person_named("Kim"), takes[0], meanwhile, skipped=pytest.fail)
    assert keys("Kim") == [own.key]


def test_enrolling_again_keeps_the_choices_that_are_not_given(takes, small):
    def choices(*options):
        assert main(["enrol", "Sam", str(takes[0]), *options]) == 0
        return person_named("Sam").reference, person_named("Sam").method

    assert choices("--reference", "small", "--method", "map") == choices() == ("Small", "map")
    assert choices("--method", "prior") == ("Small", "prior")
    assert choices("--reference", "built-in") == ("built-in", "prior")


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"format_version": 1}', '{"format_version": 1, "name": 7}'])
def test_enrolling_mends_a_damaged_person(takes, capsys, damage):
    person, causes = person_named("Sam").saved(enrolment=2), []
    earlier = person.save_take("own", "hello", sound())
    (person.folder / "person.json").write_text(damage)
    assert not list_people(causes.append) and "Enrol under the same name" in causes[0]
    assert main(["enrol", "Sam", str(takes[1])]) == 0
    assert "person.json: damaged, and made anew" in capsys.readouterr().err
    assert keys("Sam") == ["03.opus", "04.opus"] and earlier.path.is_file()


def test_a_newer_apps_person_is_not_mended():
    (person_named("Sam").saved().folder / "person.json").write_text('{"format_version": 99}')
    with pytest.raises(InputError, match="newer"):
        person_to_enrol("Sam")


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("prompts.json", lambda record: record.pop("prompts")),
        ("prompts.json", lambda record: record["prompts"].clear()),
        ("prompts.json", lambda record: record["prompts"].pop()),
        ("prompts.json", lambda record: record["prompts"].reverse()),
        ("prompts.json", lambda record: record["prompts"][0].update(text=None)),
        ("prompts.json", lambda record: record["prompts"][0].update(speech=[5, 10**9])),
        ("prompts.json", lambda record: record["prompts"][1].update(phones=[["Q", 0, 1]])),
        ("prompts.json", lambda record: record["prompts"][1].update(words=[["a", 2, 1]])),
        ("outline.json", lambda record: record.pop("outline")),
        ("outline.json", lambda record: record["outline"]["roof"].pop()),
        ("outline.json", lambda record: record["outline"]["roof"].__setitem__(3, 1e30)),
    ],
)
def test_a_damaged_reference_is_named_and_can_be_removed(small, name, spoil):
    record, causes = json.loads((small / name).read_bytes()), []
    spoil(record)
    (small / name).write_text(json.dumps(record))
    with pytest.raises(InputError, match=f"{name}: .*damaged.*Build that reference again"):
        open_pack("Small")
    assert (len(list_packs(causes.append)), len(causes), damaged_packs()) == (1, 1, [small])
    remove_damaged_packs()
    assert not small.exists()


def test_the_built_in_reference_is_sound():
    open_pack().check()
