import errno
import random
import re
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from PySide6.QtWidgets import QApplication

import articulens
from articulens import backup, encryption
from articulens.archives import BACKUP, CLIENT, is_encrypted, kind_of, open_archive, write_archive
from articulens.backup import back_up, describe_backup, finish_restore, last_backup, restore
from articulens.cli import main
from articulens.clinic.caseload import caseload
from articulens.clinic.database import address_of
from articulens.clinic.records import DATABASE, Records
from articulens.clinic.sitting import Sitting
from articulens.people import list_people, person_named
from articulens.places import data_folder
from cgmr_core.errors import InputError
from tests.app.clinic.cases import add_client, contents, play, repacked, sound, start
from tests.app.clinic.hands import Hands

PASSPHRASE = "five green caf\u00e9s"


@pytest.fixture
def move(tmp_path, monkeypatch):
    """Move to the computer with this name."""
    return lambda name: monkeypatch.setenv("ARTICULENS_HOME", str(tmp_path / name))


@pytest.fixture
def cheap_key(monkeypatch):
    monkeypatch.setattr(encryption, "_MEMORY", 1 << 16)


@pytest.fixture
def records(home):
    """A clinic of one client, beside one learner."""
    records = Records()
    play(start(records, add_client(records, "Sample client")), "+-", recorded=True)
    person_named("Learner").saved().save_take("two", "two", sound(2))
    return records


def held():
    rows, files = contents(Records())
    return rows, {path: data for path, data in files.items() if path.parts[0] in backup.PARTS}


def names():
    return [case.client.name for case in caseload(Records())], [person.name for person in list_people(pytest.fail)]


def test_an_encrypted_backup_shows_nothing_and_opens_only_with_its_passphrase(records, move, tmp_path):
    before, path = held(), tmp_path / "all"
    made = back_up(path, passphrase=PASSPHRASE).made
    assert last_backup().made == made
    assert is_encrypted(path) and kind_of(path) is BACKUP
    assert not re.search(b"fLaC|learner|records.sqlite", path.read_bytes())
    move("elsewhere")
    for wrong, cause in (("", "needs its passphrase"), (PASSPHRASE.title(), "not the passphrase")):
        with pytest.raises(InputError, match=f"all: .*{cause}"):
            restore(path, passphrase=wrong)
    assert not list_people(pytest.fail) and last_backup() is None
    restore(path, passphrase="five green cafe\u0301s ")
    assert held() == before


def test_every_change_to_an_encrypted_file_is_noticed(cheap_key, tmp_path):
    dice, path = random.Random(0), tmp_path / "one"
    write_archive(path, CLIENT, "content", {"a.flac": (voice := dice.randbytes(2_500_000))}, passphrase=PASSPHRASE)
    with open_archive(path, CLIENT, passphrase=PASSPHRASE) as archive:
        assert (archive.content(str), archive.read("a.flac", 10**7)) == ("content", voice)
    with pytest.raises(InputError, match="this is an exported client"):
        restore(path)
    data, chunk = path.read_bytes(), (1 << 20) + 17
    head = len(encryption.MARK + b"articulens-client\n") + 16 + 24 + 17
    first, second = data[head : head + chunk], data[head + chunk : head + 2 * chunk]
    changed = [data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in (*range(0, head + 9, 3), len(data) - 1)]
    changed += [data[:end] for end in (30, 50, head - 1, head, head + 5, head + 2 * chunk, -1)]
    changed += [data + b"x", data.replace(first + second, second + first), data.replace(b"client", b"backup", 1)]
    for bad in changed:
        path.write_bytes(bad)
        with pytest.raises(InputError, match="one: "), open_archive(path, CLIENT, BACKUP, passphrase=PASSPHRASE):
            pass


def test_memory_does_not_grow_with_an_encrypted_backup(cheap_key, tmp_path):
    (data_folder("models") / "long.flac").write_bytes(bytes(60 << 20))
    tracemalloc.start()
    try:
        back_up(tmp_path / "all", passphrase=PASSPHRASE)
        restore(tmp_path / "all", passphrase=PASSPHRASE)
        assert tracemalloc.get_traced_memory()[1] < 12 << 20
    finally:
        tracemalloc.stop()


def test_a_restore_brings_back_everything_even_over_a_damaged_database(records, tmp_path):
    before = held()
    back_up(tmp_path / "all")
    person_named("Later").saved()
    records.database.path.write_bytes(b"damaged" * 99)
    (foreign := data_folder() / "not ours.txt").write_text("kept")
    summary = describe_backup(tmp_path / "all")
    assert (summary.clients, summary.learners, summary.records_damaged) == (1, 1, False)
    restore(tmp_path / "all")
    assert held() == before and foreign.read_text() == "kept"


@pytest.mark.parametrize("renames", range(4))
def test_an_interrupted_restore_ends_as_all_or_nothing(records, move, tmp_path, monkeypatch, renames):
    backed_up = held()
    back_up(tmp_path / "all")
    move("elsewhere")
    person_named("Other").saved()
    before, rename, left = held(), Path.rename, iter(range(renames))

    def dying(path, target):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", dying)
        restore(tmp_path / "all")
    finish_restore()
    assert held() == (backed_up if renames else before)


def test_a_backup_covers_every_folder_that_the_app_uses():
    source = "".join(path.read_text("utf-8") for path in Path(articulens.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'data_folder\("(\w+)"', source)) <= {*backup.PARTS, "voice"}


def test_a_bad_page_costs_only_the_rows_on_it(records, move, tmp_path):
    for number in range(40):
        add_client(records, f"Client {number:02}", notes="x" * 900)
    data = bytearray(records.database.path.read_bytes())
    page = data.index(b"Client 20") // 4096 * 4096
    lost = {name.decode() for name in re.findall(rb"Client \d\d", data[page : page + 4096])}
    expected = set(names()[0])
    data[page : page + 4096] = bytes(4096)
    records.database.path.write_bytes(data)
    summary = back_up(tmp_path / "all")
    assert (summary.records_damaged, summary.clients) == (True, len(expected))
    assert records.database.path.read_bytes() == data
    with pytest.raises(InputError, match="may be the better one"):
        back_up(tmp_path / "all")
    restore(tmp_path / "all")
    Records().database.verify()
    assert set(names()[0]) == expected and 0 < len(lost) < 6
    assert {case.client.name for case in caseload(Records()) if "Recovered" in case.client.notes} == lost
    assert all(case.skills for case in caseload(Records()))
    (sample,) = (case.client for case in caseload(Records()) if case.client.name == "Sample client")
    assert [len(Records().trial_audio(sample.id, each.trial)) for each in Records().results(sample.id)] == [1600] * 2


def test_whichever_page_is_lost_a_backup_restores_to_a_clinic_that_works(records, tmp_path):
    whole = records.database.path.read_bytes()
    for start_of_page in range(0, len(whole), 4096):
        records.database.path.write_bytes(whole[:start_of_page] + bytes(4096) + whole[start_of_page + 4096 :])
        path = tmp_path / str(start_of_page)
        assert back_up(path).records_damaged
        restore(path)
        (case,) = caseload(Records())
        for session in Records().sessions(case.client.id):
            Sitting(Records(), session.id)


DAMAGE = {
    "emptied": lambda data: b"",
    "overwritten": lambda data: b"damaged" * 999,
    "cut short": lambda data: data[: len(data) // 2],
    "another layout": lambda data: data.replace(b"notes TEXT", b"other TEXT"),
    "a bad cell": lambda data: data.replace(b'"recordings"', b'?recordings"').replace(b"incorrect", b"incorrecz"),
}


@pytest.mark.parametrize("when", ["before the backup", "in the backup"])
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_learners_outlive_damaged_records_which_never_replace_sound_ones(records, move, tmp_path, damage, when):
    path = tmp_path / "all"
    if when == "before the backup":
        records.database.path.write_bytes(damage(records.database.path.read_bytes()))
        assert back_up(path).records_damaged
    else:
        back_up(path)
        path = repacked(path, {DATABASE: damage})
    assert describe_backup(path).records_damaged
    move("new")
    restore(path)
    Records().database.verify()
    assert names() == (["Sample client"], ["Learner"])
    move("in use")
    add_client(Records(), "Present client")
    restore(path)
    assert names() == (["Present client"], ["Learner"])


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_no_records_beside_client_folders_is_damage(records, lose):
    lose(records.database.path)
    for _ in range(2):
        with pytest.raises(InputError, match=r"records\.sqlite: empty or missing"):
            Records()


def test_an_unreadable_file_is_named_and_the_rest_is_saved(records, tmp_path, monkeypatch):
    (take,), open_file = person_named("Learner").takes(), Path.open

    def failing(path, *arguments, **options):
        if path == take.path:
            raise OSError(errno.EIO, "Input/output error")
        return open_file(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", failing)
        assert back_up(tmp_path / "all").left_out == (take.path.relative_to(data_folder()).as_posix(),)
    restore(tmp_path / "all")
    assert names() == (["Sample client"], ["Learner"])


def test_a_backup_that_does_not_read_back_is_not_kept(records, tmp_path):
    def spoil(_):
        for draft in (tmp_path / "stick").glob("*.part"):
            with draft.open("r+b") as file:
                file.write(b"spoilt" * 50)

    (tmp_path / "stick").mkdir()
    for number in range(60):
        (data_folder("models") / f"{number}.flac").write_bytes(bytes(9000))
    with pytest.raises(InputError, match="could not be read back"):
        back_up(tmp_path / "stick/all", spoil)
    assert not list((tmp_path / "stick").iterdir()) and last_backup() is None


def test_a_backup_needs_no_room_in_the_data_folder(records, tmp_path, monkeypatch):
    make = Path.mkdir

    def full(path, *arguments, **options):
        if not path.exists():
            raise OSError(errno.ENOSPC, "No space left on device")
        make(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", full)
        back_up(tmp_path / "all")
    assert describe_backup(tmp_path / "all").clients == 1


def test_a_killed_backup_leaves_nothing_hidden_and_the_next_start_clears_it(records, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    script = (
        "import os, sys, pathlib, articulens.backup as b; b.back_up(pathlib.Path(sys.argv[1]), lambda _: os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script, stick / "all"], check=False).returncode == 9
    assert [path.name.split()[0] for path in stick.iterdir()] == ["Unfinished"]
    assert main(["reference", "list"]) == 0
    assert not list(stick.iterdir()) and not list(data_folder().glob(".drafts/*"))


def test_a_database_on_a_windows_share_has_no_host_in_its_address(tmp_path):
    assert address_of(PureWindowsPath(r"\\office\home\a b.sqlite")) == "file:%5C%5Coffice%5Chome%5Ca%20b.sqlite"
    # Two slashes are how a share is spelt here too.
    for path in (tmp_path / "50% é?#.sqlite", Path(f"/{tmp_path}/shared.sqlite")):
        with closing(sqlite3.connect(address_of(path), uri=True)) as connection:
            connection.execute("CREATE TABLE one (cell)")
        assert path.stat().st_size


def test_a_learner_backs_up_and_restores_in_the_window(cheap_key, window, qtbot, wait, tmp_path):
    window.state.go("settings")
    hands, card = Hands(window, qtbot, wait), window.page().backup
    person_named("Learner").saved()
    assert card.backups.last.text() == "No backup yet"
    hands.choose_from(card.backups, "Back up")
    dialog = hands.dialog
    for first, second, cause in (("short", "short", "at least 8"), (PASSPHRASE, "other", "differ")):
        dialog.passphrase.setText(first)
        dialog.again.setText(second)
        dialog.main_button.click()
        assert cause in dialog.notice.text
    dialog.again.setText(PASSPHRASE)
    dialog.main_button.click()
    hands.choose_file(tmp_path / "all")
    path = tmp_path / "all.articulens-backup"
    assert is_encrypted(path) and "Last backup" in card.backups.last.text()

    person_named("Learner").delete()
    window.state.go("home")
    window.open_files([path])
    dialog = hands.dialog
    for typed in ("a wrong guess", PASSPHRASE):
        assert ("not the passphrase" in dialog.notice.text) == (typed == PASSPHRASE)
        dialog.passphrase.setText(typed)
        dialog.main_button.click()
        hands.finish_work()
    hands.confirm()
    assert [person.name for person in list_people(pytest.fail)] == ["Learner"]
    assert not (data_folder() / "clinic").exists()

    hands.choose_from(card.backups, "Back up")
    hands.dialog.decline.click()
    hands.choose_file(tmp_path / "plain")
    assert not is_encrypted(tmp_path / "plain.articulens-backup") and "not encrypted" in window.notice.text

    add_client(Records())
    card.hide()
    card.show()
    assert card.to_clinic.isVisible() and not card.backups.isVisible()
    window.open_files([path])
    assert window.page().lock_screen.isVisible() and not QApplication.activeModalWidget()
