import io
import json
import shutil

import numpy as np
import pytest
import soundfile
from matplotlib.figure import Figure

from articulens.audio.files import read_audio, write_audio
from articulens.cli import main
from articulens.cli.results import Results
from articulens.evaluation.report import write_tables
from articulens.hearing import FeatureSet
from articulens.inversion.speaker import Speaker
from articulens.packs.catalogue import open_pack
from articulens.people import person_named
from articulens.places import RESOURCES
from cgmr_core.channels import CHANNELS
from cgmr_core.errors import InputError
from cgmr_core.metrics import rmse
from tests.benchmarks import arctic

DEMO = RESOURCES / "demo"
RABBIT = DEMO / "practice/1-rabbit.opus"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, printed.out, printed.err.splitlines()

    return run


def positions(path):
    return np.loadtxt(path, delimiter=",", skiprows=1)[:, 1:]


def test_a_recorded_reference_serves_another_speaker(data, run, tmp_path):
    hers = arctic.copied(arctic.sentences("slt")[:24], tmp_path / "slt")
    (hers / "broken.wav").write_text("no")
    status, out, errors = run("reference", "build", "Clinic/One", hers)
    assert (status, len(errors)) == (0, 1)
    assert "broken.wav" in errors[0]
    assert "Clinic/One (recorded voice, modelled articulation)" in run("reference", "list")[1]

    his, unseen = arctic.copied(arctic.sentences("bdl")[:12], tmp_path / "bdl"), arctic.sentences("bdl")[-8:]
    truths, errors = [arctic.modelled_truth(path) for path in unseen], {}
    for method in ("paper", "prior"):
        assert run("enrol", method, his, "--reference", "clinic/one", "--method", method)[0] == 0
        assert run("invert", *unseen, "--out", tmp_path / method, "--profile", method)[0] == 0
        errors[method] = arctic.errors([positions(tmp_path / method / f"{path.stem}.csv") for path in unseen], truths)
    plain = open_pack("Clinic/One").reference(FeatureSet.MFCC).unadapted()
    unadapted = arctic.errors([plain.invert(arctic.heard(path).features(FeatureSet.MFCC)) for path in unseen], truths)
    assert errors["prior"][0] < 0.8 * min(unadapted[0], errors["paper"][0])
    assert errors["prior"][1] > 0.85

    # A profile follows its reference when that is rebuilt, and says so when it is gone.
    assert run("reference", "build", "Clinic/One", arctic.copied(arctic.sentences("slt")[:6], tmp_path / "few"))[0] == 0
    status, out, _ = run("invert", unseen[0], "--out", tmp_path / "again", "--profile", "prior")
    assert status == 0
    assert "fitted again" in out
    assert run("reference", "remove", "Clinic/One")[0] == 0
    status, _, errors = run("invert", unseen[0], "--out", tmp_path / "again", "--profile", "prior")
    assert (status, len(errors)) == (1, 1)
    assert "Clinic/One" in errors[0]
    assert len(person_named("prior").takes()) == 12


def test_invert_writes_each_good_file_and_names_each_bad_one(run, tmp_path):
    (tmp_path / "empty.wav").touch()
    twin = shutil.copy(RABBIT, tmp_path)
    status, out, errors = run(
        "invert", tmp_path / "empty.wav", tmp_path / "gone.wav", RABBIT, twin, "--out", tmp_path / "o"
    )
    assert status == 1
    assert "unadapted" in out
    assert [name in line for name, line in zip(["empty.wav", "gone.wav", str(twin)], errors, strict=True)] == [True] * 3
    lines = (tmp_path / "o/1-rabbit.csv").read_text().splitlines()
    assert lines[0].split(",") == ["time", *CHANNELS]
    assert [line.split(",")[0] for line in lines[1:3]] == ["0.00", "0.01"]
    assert len(lines) - 1 == len(read_audio(RABBIT)) // 160 + 1


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["invert", RABBIT, "--out", "."], "1-rabbit.csv"),
        (["compare", RABBIT, "--out", "."], "1-rabbit.json"),
        (["compare", RABBIT, "--out", "."], "1-rabbit.target.csv"),
        (["say", "rabbit", "--out", "mine.wav"], "mine.wav"),
        (["assess", DEMO / "practice", "--out", "mine.json"], "mine.json"),
        (["evaluate", DEMO / "enrol", "--out", "."], "results.csv"),
        (["evaluate", DEMO / "enrol", "--out", "."], "rmse.png"),
    ],
)
def test_no_command_replaces_a_file_that_it_did_not_write(run, tmp_path, monkeypatch, command, name):
    (out := tmp_path / "out").mkdir()
    monkeypatch.chdir(out)
    (out / name).write_text(measured := f"time,{','.join(CHANNELS)}\n0.00{',1.000' * len(CHANNELS)}\n")
    status, _, errors = run(*command)
    assert (status, [name in line for line in errors]) == (1, [True])
    assert {path.name: path.read_text() for path in out.iterdir()} == {name: measured}


def test_a_command_replaces_its_own_results_until_someone_changes_them(run, tmp_path, monkeypatch):
    command, table = ["invert", RABBIT, "--out", tmp_path / "o"], tmp_path / "o/1-rabbit.csv"
    assert run(*command)[0] == 0
    first = table.read_bytes()
    assert run(*command, "--live")[0] == 0 and table.read_bytes() != first
    table.write_bytes(corrected := first[:-4] + b"999\n")
    assert run(*command)[0] == 1 and table.read_bytes() == corrected


def test_results_from_the_first_version_or_another_computer_are_known_by_their_look(run, tmp_path, monkeypatch):
    out = tmp_path / "o"

    def elsewhere(computer, *command):
        monkeypatch.setenv("ARTICULENS_HOME", str(tmp_path / computer))
        return run(*command, "--out", out)[0]

    assert elsewhere("a", "invert", RABBIT, "--live") == 0
    (out / "1-rabbit.json").write_text('{"phones": [], "problem": null, "reference": "built-in", "adapted": false}')
    assert elsewhere("b", "compare", RABBIT, "--text", "wabbit") == elsewhere("c", "compare", RABBIT) == 0
    table = (out / "1-rabbit.csv").read_bytes()
    for changed in (table + b"my remark\n", table.replace(b"\n", b"\r\n"), table[: table.rindex(b"\n0.5") + 1]):
        (out / "1-rabbit.csv").write_bytes(changed)
        assert elsewhere("d", "invert", RABBIT) == 1


def test_another_computers_evaluation_is_known_but_not_a_plot_of_ones_own(tmp_path):
    write_tables(tmp_path, open_pack(), [])
    Figure().savefig(tmp_path / "rmse.png", dpi=110)
    Figure().savefig(tmp_path / "r.png")
    Results(tmp_path).check("results.csv", "comparisons.csv", "rmse.png")
    with pytest.raises(InputError, match=r"r\.png"):
        Results(tmp_path).check("r.png")


@pytest.mark.parametrize("names", [("a.wav", "a.target.wav"), ("A.Target.wav", "a.wav"), ("\u00e9.wav", "e\u0301.mp3")])
def test_two_recordings_never_share_a_result(run, tmp_path, names):
    takes = [shutil.copy(RABBIT, tmp_path / name) for name in names]
    status, _, errors = run("compare", *takes, "--text", "rabbit", "--out", tmp_path / "o")
    assert (status, [names[1] in line for line in errors]) == (1, [True])
    assert len(list((tmp_path / "o").iterdir())) == 3


def test_running_out_of_memory_costs_only_that_file(run, tmp_path, monkeypatch):
    invert, long = Speaker.invert, tmp_path / "long.wav"
    write_audio(long, np.zeros(200_000))
    monkeypatch.setattr(
        Speaker, "invert", lambda self, audio: invert(self, audio) if len(audio) < 10**5 else np.empty(2**58)
    )
    status, _, errors = run("invert", long, RABBIT, "--out", tmp_path)
    assert (status, ["long.wav: there is not enough memory" in line for line in errors]) == (1, [True])
    assert (tmp_path / "1-rabbit.csv").is_file()


def test_a_name_that_the_terminal_cannot_show_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    take = shutil.copy(RABBIT, tmp_path / "兔.opus")
    assert main(["compare", str(take), "--text", "rabbit", "--out", str(tmp_path)]) == 0


def test_level_does_not_change_the_picture_and_live_follows_replay(run, tmp_path):
    assert run("enrol", "Demo", DEMO / "enrol", "--problem-sounds", "ɹ, s")[0] == 0
    assert person_named("demo").problem_sounds == ("R", "S")
    soundfile.write(tmp_path / "quiet.wav", read_audio(RABBIT) / 10, 16_000, "FLOAT")
    found = []
    for folder, options in (("replay", []), ("live", ["--live"])):
        assert (
            run("invert", RABBIT, tmp_path / "quiet.wav", "--out", tmp_path / folder, "--profile", "Demo", *options)[0]
            == 0
        )
        found.append(positions(tmp_path / folder / "1-rabbit.csv"))
        assert rmse(found[-1], positions(tmp_path / folder / "quiet.csv")) < 0.05
    # Live use cannot see the first sound coming, but still explains half the variance of the replayed word.
    assert rmse(*found) < 0.5**0.5 * found[0].std(axis=0).mean()


def test_a_failed_enrolment_keeps_the_profile_and_a_new_one_keeps_the_recordings(run, tmp_path):
    folder = tmp_path / "takes"
    folder.mkdir()
    for path in sorted((DEMO / "enrol").iterdir())[:4]:
        shutil.copy(path, folder)
    assert run("enrol", "A", folder)[0] == 0
    person = person_named("A")
    before, takes = person.profile_path.read_bytes(), person.takes()
    (tmp_path / "silent").mkdir()
    write_audio(tmp_path / "silent/hush.wav", np.zeros(16_000))
    status, _, errors = run("enrol", "A", tmp_path / "silent")
    assert status == 1
    assert "hush.wav: holds no speech" in errors[0]
    assert (person_named("A"), person.profile_path.read_bytes()) == (person, before)
    (folder / "01.txt").write_text("Show your mother the yellow umbrella now.")
    status, _, errors = run("enrol", "A", folder)
    assert (status, len(errors)) == (0, 1)
    assert "01.opus: sounds like other words" in errors[0]
    assert all(take.path.is_file() for take in takes)
    assert person_named("A").takes()[0].path != takes[0].path


@pytest.mark.parametrize("method", ["j-gmr", "sc-gmr", "d-gmr", "map", "mllr"])
def test_every_method_enrols_on_the_built_in_pack(run, tmp_path, method):
    assert run("enrol", "A", DEMO / "enrol", "--method", method)[0] == 0
    assert run("invert", RABBIT, "--out", tmp_path / "adapted", "--profile", "A")[0] == 0
    assert run("invert", RABBIT, "--out", tmp_path / "default")[0] == 0
    assert 0.1 < rmse(*(positions(tmp_path / folder / "1-rabbit.csv") for folder in ("adapted", "default"))) < 3


def test_compare_writes_its_three_files(run, tmp_path):
    take = DEMO / "practice/2-rabbit-said-as-wabbit.opus"
    assert run("compare", take, "--out", tmp_path)[0] == 0
    phones = json.loads((tmp_path / f"{take.stem}.json").read_bytes())["phones"]
    assert [phone["phone"] for phone in phones][:3] == ["R", "AE", "B"]
    assert {"word": "rabbit", "verdict": "wrong", "heard": "W"}.items() <= phones[0].items()
    assert positions(tmp_path / f"{take.stem}.csv").shape == positions(tmp_path / f"{take.stem}.target.csv").shape
    status, _, errors = run("compare", take, "--out", tmp_path, "--text", "кролик")
    assert status == 1
    assert all(part in errors[0] for part in (take.name, "кролик", "English letters"))


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["invert", RABBIT], 2, "--out"),
        (["invert", RABBIT, "--out", RABBIT], 1, RABBIT.name),
        (["invert", RABBIT, "--out", "o", "--profile", "nobody"], 1, "nobody"),
        (["enrol", "A", "nowhere"], 1, "nowhere"),
        (["enrol", " ", DEMO], 1, "name"),
        (["enrol", "A", DEMO, "--method", "magic"], 2, "magic"),
        (["enrol", "A", DEMO, "--problem-sounds", "Q"], 1, "Q"),
        (["reference", "remove", "Built-In"], 1, "built-in"),
    ],
)
def test_an_error_is_one_line(run, arguments, status, cause):
    found, _, errors = run(*arguments)
    assert (found, len(errors)) == (status, 1)
    assert cause in errors[0]
