import av
import numpy as np
import pytest
import soundfile

from articulens.audio.files import audio_files, read_audio
from cgmr_core.errors import InputError


def test_every_format_is_read_and_copies_of_one_clip_agree(data):
    clips = {path.name: read_audio(path) for path in (data / "audio-formats").iterdir()}
    assert all(len(clip) > 16_000 and 0.05 < np.abs(clip).max() <= 1 for clip in clips.values())
    for name, clip in clips.items():
        original = clips["M1F1-int16-AFsp.wav" if name.startswith("M1F1") else "lena.flac" if "lena" in name else name]
        assert len(clip) == pytest.approx(len(original), abs=400)
        count = min(len(clip), len(original))
        assert np.corrcoef(clip[:count], original[:count])[0, 1] > 0.95, name


def test_a_stereo_file_with_a_dead_channel_keeps_its_sound(tmp_path):
    tone = np.sin(2 * np.pi * 440 * np.arange(44_100) / 44_100) / 2
    soundfile.write(tmp_path / "a.wav", np.c_[np.zeros(44_100), tone], 44_100)
    expected = np.sin(2 * np.pi * 440 * np.arange(16_000) / 16_000) / 4
    np.testing.assert_allclose(read_audio(tmp_path / "a.wav")[200:-200], expected[200:-200], atol=1e-3)


@pytest.mark.parametrize(
    "content", [b"", b"not sound", b"RIFF\0\0\0\0WAVEfmt ", b"ffconcat version 1.0\nfile good.wav\n"]
)
def test_what_is_not_sound_is_refused_by_name(tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    soundfile.write("good.wav", np.ones(1000) / 2, 16_000)
    (tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(InputError, match=r"bad\.wav"):
        read_audio(tmp_path / "bad.wav")


def test_a_cut_off_file_gives_its_start_or_a_plain_error(data, tmp_path):
    for path in (data / "audio-formats").iterdir():
        cut = tmp_path / path.name
        cut.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
        try:
            assert 0 < len(read_audio(cut)) < len(read_audio(path))
        except InputError as error:
            assert path.name in str(error)


def test_limits_and_broken_samples(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.r_[np.zeros(200_000), np.nan], 16_000, "FLOAT")
    with pytest.raises(InputError, match="limit"):
        read_audio(tmp_path / "a.wav", max_seconds=6)
    with pytest.raises(InputError, match="not numbers"):
        read_audio(tmp_path / "a.wav")


def test_a_tag_in_an_old_encoding_does_not_keep_a_file_from_opening(tmp_path):
    with soundfile.SoundFile(tmp_path / "a.wav", "w", 16_000, 1) as file:
        file.title = "cafe"
        file.write(np.ones(1000) / 2)
    (tmp_path / "a.wav").write_bytes((tmp_path / "a.wav").read_bytes().replace(b"cafe", "café".encode("cp1252")))
    np.testing.assert_allclose(read_audio(tmp_path / "a.wav"), np.full(1000, 0.5), atol=1e-3)


@pytest.mark.parametrize("gains", [(1, -1), (-0.6, 1), (1, 1, -1, -1), (1, 1)])
def test_channels_that_would_cancel_are_turned_over(tmp_path, gains):
    times = np.arange(160_000) / 16_000
    voice = np.sin(2 * np.pi * 220 * times) * (times > 5) / 2
    hiss = np.random.default_rng(0).normal(0, 1e-4, (len(times), len(gains)))
    soundfile.write(tmp_path / "a.wav", np.outer(voice, gains) + hiss, 16_000, "FLOAT")
    expected = voice * np.abs(gains).mean() * np.sign(gains[0])
    np.testing.assert_allclose(read_audio(tmp_path / "a.wav"), expected, atol=1e-3)


def save_video(path, seconds, sounding):
    """A tone over each (start, end) of `sounding`, and no sound track elsewhere."""
    with av.open(str(path), "w") as container:
        picture, sound = container.add_stream("mpeg4", 10), container.add_stream("pcm_s16le", 16_000, layout="mono")
        picture.width = picture.height = 16
        for _ in range(10 * seconds):
            container.mux(picture.encode(av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8))))
        container.mux(picture.encode())
        for start, end in sounding:
            for first in range(int(start * 16_000), int(end * 16_000), 800):
                frame = av.AudioFrame.from_ndarray(np.full((1, 800), 9000, np.int16), layout="mono")
                frame.sample_rate, frame.pts = 16_000, first
                container.mux(sound.encode(frame))


@pytest.mark.parametrize(("name", "sounding"), [("a.mov", [(1.5, 2)]), ("a.mkv", [(0, 0.5), (1.25, 1.5), (2, 3)])])
def test_a_videos_sound_keeps_its_place(tmp_path, name, sounding):
    save_video(tmp_path / name, 3, sounding)
    edges = np.flatnonzero(np.diff(read_audio(tmp_path / name) > 0.1, prepend=False, append=False)) / 16_000
    np.testing.assert_allclose(edges, np.ravel(sounding), atol=0.005)


def test_no_recording_in_a_folder_is_passed_over(tmp_path):
    wanted = ["a.MOV", "b.3gp", "c.wav", "d.newfangled", "sub/c.mkv"]
    for name in (*wanted, "c.avi", "c.txt", "c.pdf", "D.txt", "notes.pdf", ".Trash/e.wav", "__MACOSX/c.wav"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert audio_files(tmp_path) == [tmp_path / name for name in wanted]
