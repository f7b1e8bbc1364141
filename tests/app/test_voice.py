"""The model voice, and what is judged with its help: stress and tune."""

import functools
import http.server
import subprocess
import sys
import threading

import numpy as np
import pytest

from articulens.audio.files import read_audio
from articulens.cli import main
from articulens.demo import DEMO
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.language.text import shown_text
from articulens.packs.catalogue import open_pack
from articulens.takes import tune
from articulens.takes.remarks import remark_on_take
from articulens.takes.tracks import Aim, take_track
from articulens.voice import download, speaking
from articulens.voice.script import sentences_of
from articulens.voice.speaking import Voice
from cgmr_core.errors import InputError
from tests.benchmarks import arctic
from tests.benchmarks.voice import with_ending

speaker = functools.cache(lambda: Speaker(open_pack()))


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A local stand-in for the model's hub. Gives the path at which it serves the model."""
    path = tmp_path / "hub" / download.REPOSITORY / "resolve" / download.REVISION / "onnx" / download.FILE
    path.parent.mkdir(parents=True)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "hub")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield path
        server.shutdown()


def test_a_missing_or_broken_download_says_so_and_leaves_nothing(hub, home, tmp_path, capsys):
    arguments = ["say", "Good morning", "--out", str(tmp_path / "a.wav")]
    assert main(arguments) == 1 and "could not be fetched" in capsys.readouterr().err
    hub.write_bytes(b"half a model")
    assert main(arguments) == 1 and "damaged" in capsys.readouterr().err
    with pytest.raises(KeyboardInterrupt):
        download.install(progress=lambda _: (_ for _ in ()).throw(KeyboardInterrupt))
    assert not list((home / "voice").iterdir())
    assert main(["say", "Rabbit!", "--out", str(tmp_path / "a.wav")]) == 0, "a built-in prompt needs no download"


def test_say_fetches_the_model_once_and_says_the_text(voice_model, hub, tmp_path, capsys):
    hub.symlink_to(voice_model)
    text, lengths = "Thank you. It costs $3.50!", []
    for options in ([], ["--voice", "man"], ["--slow"]):
        assert main(["say", text, "--out", str(tmp_path / "a.wav"), *options]) == 0
        assert ("Fetching" in capsys.readouterr().out) == (not options)
        found = compare(audio := read_audio(tmp_path / "a.wav"), text, speaker())
        assert [word.label for word in found.words][4:] == ["three", "dollars", "and", "fifty", "cents"]
        assert np.mean([sound.verdict == "right" for sound in found.sounds]) > 0.85
        lengths.append(len(audio))
    assert lengths[2] > 1.15 * lengths[0]


def test_the_model_can_come_from_a_folder(voice_model, hub, tmp_path):
    with pytest.raises(InputError, match="holds no"):
        download.install(tmp_path)
    download.install(voice_model.parent)
    assert download.is_installed()


def test_speaking_and_practice_open_no_connection(voice, tmp_path):
    """strace sees what compiled libraries do too. It only watches."""
    program = (
        "from articulens.cli import main; from articulens.takes.tune import warm_up_pitch; warm_up_pitch();"
        "assert not main(['say', 'Hello there', '--out', 'a.wav']);"
        "assert not main(['compare', 'a.wav', '--text', 'Hello there', '--out', 'o'])"
    )
    watch = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmsg,sendmmsg", "-o", "calls"]
    subprocess.run([*watch, sys.executable, "-c", program], cwd=tmp_path, check=True)
    calls = (tmp_path / "calls").read_text()
    assert "exited with 0" in calls and "AF_INET" not in calls


def test_a_wrong_rendering_is_tried_again_and_the_right_one_kept(voice, tmp_path, monkeypatch):
    pack, given = open_pack(), []

    class Slipping:
        def say(self, *_):
            given.append(pack.audio(pack.prompts_saying("key" if given else "tea")[0]))
            return given[-1]

    monkeypatch.setattr(speaking, "_kokoro", lambda _: Slipping())
    own = Voice(owner=tmp_path)
    assert own.kept("key") is None
    assert np.array_equal(own.say("key"), given[1]) and np.allclose(own.kept("Key."), given[1], atol=1e-4)
    assert len(own.say("key")) and len(given) == 2


def test_a_text_is_said_sentence_by_sentence():
    assert [len(each) for each in sentences_of("Dr. Lee is here. Is he?\nYes")] == [4, 2, 1]
    assert max(sum(map(len, each)) for each in sentences_of("very " * 300)) < 200


def test_stress_on_another_syllable_is_named_plainly():
    """The error is planted by moving the stress in the text."""
    audio, pack = read_audio(DEMO / "practice/1-rabbit.opus"), speaker().pack
    for text, take, expected in (
        ("rabbit[R AE0 B IH1 T]", audio, "Stress the second syllable: rab-BIT"),
        (
            "banana[B AH1 N AE0 N AH0]",
            pack.audio(pack.prompts_saying("banana")[0]),
            "Stress the first syllable: BA-na-na",
        ),
    ):
        assert remark_on_take(take_track(take, text, speaker()), Aim(text)).headline == expected
        assert not take_track(take, shown_text(text), speaker()).misstressed


def test_pitch_is_in_semitones_about_the_speakers_own_level(data):
    path = arctic.sentences("bdl")[0]
    track = take_track(read_audio(path), path.with_suffix(".txt").read_text(), speaker())
    glide = 2 ** np.linspace(0, 0.5, len(track.movement.positions))
    low, high = (tune.semitones(track, hertz * glide) for hertz in (100, 250))
    np.testing.assert_allclose(low, high, atol=1e-6)
    assert np.nanmedian(low) == pytest.approx(0) and 4 < np.nanmax(low) - np.nanmin(low) < 6


def test_a_rise_at_the_end_is_told_from_a_fall(data):
    found = []
    for path in arctic.sentences("slt")[:10]:
        for semitones in (10, -5):
            track = with_ending(read_audio(path), path.with_suffix(".txt").read_text(), semitones, speaker())
            found.append(np.sign(semitones) * tune.ending(track, tune.semitones(track, *tune.hertz_of([track.audio]))))
    assert found.count(1) >= 10 and found.count(-1) <= 1
